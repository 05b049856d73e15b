import "./activity.css";
import { Check, Inbox, X } from "lucide-react";
import type { ReactNode } from "react";
import type { ApprovalView } from "../../src/domain/approval.ts";
import { useQuickAction } from "../api/actions.ts";
import { useAgents, useApprovals } from "../api/queries.ts";
import { request } from "../api/request.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { TextBlock } from "../ui/code.tsx";
import { Empty, Loaded } from "../ui/feedback.tsx";
import { Page } from "../ui/page.tsx";
import { useNow } from "../ui/time.tsx";
import { useNames } from "./names.ts";
import { useApprovalText } from "./text.ts";

export function ApprovalsPage(): ReactNode {
  const text = useApprovalText();
  return (
    <Page title={text.title} lead={text.lead}>
      <Loaded query={useApprovals()}>
        {({ length }) =>
          length > 0 ? <WaitingApprovals /> : <Empty icon={Inbox} title={text.none} hint={text.noneHint} />
        }
      </Loaded>
    </Page>
  );
}

/** All of them, or one agent's. */
export function WaitingApprovals({ agentId }: { agentId?: string }): ReactNode {
  return useApprovals()
    .data?.filter((approval) => agentId === undefined || approval.agentId === agentId)
    .map((approval) => <ApprovalCard key={approval.id} approval={approval} />);
}

function ApprovalCard({ approval }: { approval: ApprovalView }): ReactNode {
  const text = useApprovalText();
  const agentName = useNames(useAgents());
  const decide = useQuickAction((approve: boolean) => request("POST", `/approvals/${approval.id}`, { approve }));
  const isDeciding = (approve: boolean): boolean => decide.isPending && decide.variables === approve;
  return (
    <article className="card padded stack approval" aria-label={approval.title}>
      <div className="section-header">
        <div>
          <h2 className="mono-title">{approval.title}</h2>
          <p className="muted small">{text.asks[approval.kind](agentName(approval.agentId))}</p>
        </div>
        <TimeLeft until={approval.expireTime} />
      </div>
      <TextBlock text={approval.argumentsJson} />
      <div className="form-actions">
        <Button icon={X} busy={isDeciding(false)} onClick={() => decide.mutate(false)}>
          {text.deny}
        </Button>
        <Button variant="primary" icon={Check} busy={isDeciding(true)} onClick={() => decide.mutate(true)}>
          {text.approve}
        </Button>
      </div>
    </article>
  );
}

function TimeLeft({ until }: { until: string }): ReactNode {
  const text = useApprovalText();
  const seconds = Math.max(0, Math.round((Date.parse(until) - useNow(1000)) / 1000));
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return <Badge tone="warning">{text.timeLeft(clock)}</Badge>;
}
