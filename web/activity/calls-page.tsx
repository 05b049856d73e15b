import "./activity.css";
import { ScrollText } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { CallPage, CallView } from "../../src/domain/call-log.ts";
import { useAgents, usePages, useServers } from "../api/queries.ts";
import { useFormat } from "../text/format.ts";
import { choicesByName, choicesOf, SearchBox } from "../ui/controls.tsx";
import { Empty, Loaded, Notice } from "../ui/feedback.tsx";
import { useDraft } from "../ui/form.tsx";
import { Page } from "../ui/page.tsx";
import { ShowOlder } from "../ui/show-older.tsx";
import { Table } from "../ui/table.tsx";
import { CallDialog, Outcome } from "./call-dialog.tsx";
import { FilterSelect } from "./filter-select.tsx";
import { useNames } from "./names.ts";
import { useActivityText } from "./text.ts";

export function CallsPage(): ReactNode {
  const text = useActivityText();
  const agents = choicesByName(useAgents().data);
  const servers = choicesByName(useServers().data);
  const { values, field } = useDraft({ tool: "", agentId: "", serverId: "", outcome: "", interface: "" });
  const pages = usePages<CallPage>("/calls", { ...values, tool: values.tool.trim() });
  const lostCalls = pages.data?.[0]?.lostCalls ?? 0;
  return (
    <Page title={text.callLog} lead={text.callLogLead}>
      <div className="row">
        <SearchBox label={text.exactTool} {...field("tool")} />
        <FilterSelect label={text.agent} any={text.anyAgent} choices={agents} {...field("agentId")} />
        <FilterSelect label={text.server} any={text.anyServer} choices={servers} {...field("serverId")} />
        <FilterSelect
          label={text.outcome}
          any={text.anyOutcome}
          choices={choicesOf(text.outcomes)}
          {...field("outcome")}
        />
        <FilterSelect
          label={text.interface}
          any={text.anyInterface}
          choices={choicesOf(text.interfaces)}
          {...field("interface")}
        />
      </div>
      {lostCalls > 0 && <Notice tone="warning">{text.lostCalls(lostCalls)}</Notice>}
      <Loaded query={pages}>{(data) => <CallTable calls={data.flatMap(({ calls }) => calls)} />}</Loaded>
      <ShowOlder pages={pages} />
    </Page>
  );
}

function CallTable({ calls }: { calls: CallView[] }): ReactNode {
  const text = useActivityText();
  const format = useFormat();
  const agentName = useNames(useAgents());
  const [opened, setOpened] = useState<CallView>();
  if (calls.length === 0) return <Empty icon={ScrollText} title={text.noCalls} hint={text.noCallsHint} />;
  return (
    <>
      <Table
        label={text.callLog}
        rows={calls}
        columns={[
          { title: text.time, minor: true, cell: ({ time }) => <span className="muted">{format.time(time)}</span> },
          {
            title: text.tool,
            kind: "main",
            cell: (call) => (
              <button type="button" className="call-opener mono truncate" onClick={() => setOpened(call)}>
                {call.tool}
              </button>
            ),
          },
          { title: text.agent, minor: true, cell: ({ agentId }) => agentName(agentId) },
          { title: text.interface, minor: true, cell: (call) => text.interfaces[call.interface] },
          { title: text.outcome, cell: ({ outcome }) => <Outcome outcome={outcome} /> },
          { title: text.duration, kind: "number", cell: ({ durationMs }) => format.duration(durationMs) },
        ]}
      />
      {opened && <CallDialog call={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
