import type { ReactNode } from "react";
import type { CallOutcome, CallPayload, CallView } from "../../src/domain/call-log.ts";
import { useAgents, useCall, useServers } from "../api/queries.ts";
import { AdminOnly } from "../app/session.tsx";
import { useFormat } from "../text/format.ts";
import { useToolText } from "../tools/text.ts";
import { Badge, Status, type Tone } from "../ui/badge.tsx";
import { TextBlock } from "../ui/code.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/feedback.tsx";
import { Facts } from "../ui/page.tsx";
import { useNames } from "./names.ts";
import { useActivityText } from "./text.ts";

const TONES: Record<CallOutcome, Tone> = {
  ok: "success",
  input_required: "accent",
  tool_error: "danger",
  server_error: "danger",
  failed: "danger",
  cancelled: "neutral",
  unknown_tool: "warning",
  invalid: "warning",
  rate_limited: "warning",
  denied: "warning",
};

export function Outcome({ outcome }: { outcome: CallOutcome }): ReactNode {
  return <Status tone={TONES[outcome]}>{useActivityText().outcomes[outcome]}</Status>;
}

export function CallDialog({ call, onClose }: { call: CallView; onClose(): void }): ReactNode {
  const text = useActivityText();
  const format = useFormat();
  const agentName = useNames(useAgents());
  const serverName = useNames(useServers());
  return (
    <Dialog title={call.tool} wide onClose={onClose}>
      <Facts
        facts={[
          [text.outcome, <Outcome key="outcome" outcome={call.outcome} />],
          [text.time, format.time(call.time)],
          [text.duration, format.duration(call.durationMs)],
          [text.sizes, `${format.bytes(call.requestBytes)} / ${format.bytes(call.responseBytes)}`],
          [text.agent, agentName(call.agentId)],
          [text.server, call.serverId && serverName(call.serverId)],
          [text.interface, text.interfaces[call.interface]],
          [text.decidedBy, call.decidedBy],
        ]}
      />
      <AdminOnly>
        {call.hasPayload ? <Payload id={call.id} /> : <p className="field-hint">{text.noPayload}</p>}
      </AdminOnly>
    </Dialog>
  );
}

function Payload({ id }: { id: string }): ReactNode {
  const toolText = useToolText();
  return (
    <Loaded query={useCall(id)}>
      {({ payload }) =>
        payload && (
          <>
            <PayloadPart title={toolText.arguments} part={payload.arguments} />
            <PayloadPart title={toolText.result} part={payload.result} />
          </>
        )
      }
    </Loaded>
  );
}

function PayloadPart({ title, part }: { title: string; part: CallPayload["result"] }): ReactNode {
  const text = useActivityText();
  return (
    <div className="field">
      <h3 className="field-label">
        {title} {part.isCut && <Badge>{text.cut}</Badge>}
      </h3>
      <TextBlock text={part.text} />
    </div>
  );
}
