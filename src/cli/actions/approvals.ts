import type { ApprovalView, DecidedApproval } from "../../domain/approval.ts";
import { hubEvents } from "../rest/events.ts";
import { Names } from "../rest/find.ts";
import { type HubClient, Refusal } from "../rest/hub-client.ts";
import { canAsk, confirm } from "../terminal/ask.ts";
import { bold, dim, type JsonOption, note, print, printJsonLine, report, yellow } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";
import { localTime } from "../terminal/words.ts";

/** Without the parsed arguments, in which a large number may have been rounded. */
type Approval = Omit<ApprovalView, "arguments">;

export async function showApprovals(hub: HubClient, options: JsonOption & { follow?: boolean }): Promise<void> {
  if (options.follow) return follow(hub, options);
  const approvals = await pending(hub);
  const agents = await new Names(hub, "/agents").learn(approvals.map(({ agentId }) => agentId));
  report(options, approvals, () => {
    for (const approval of approvals) printApproval(approval, agents);
    note(
      approvals.length === 0 ? "No call waits for approval." : "Decide with: toolyard approvals approve ID, or deny ID",
    );
  });
}

export function approve(hub: HubClient, id: string, options: JsonOption): Promise<void> {
  return decide(hub, id, true, options);
}

export function deny(hub: HubClient, id: string, options: JsonOption): Promise<void> {
  return decide(hub, id, false, options);
}

async function decide(hub: HubClient, id: string, approve: boolean, options: JsonOption): Promise<void> {
  const decided = await hub.post<DecidedApproval>(`/approvals/${encodeURIComponent(id)}`, { body: { approve } });
  report(options, decided, () => print(`${approve ? "Approved" : "Denied"} ${decided.id}.`));
}

async function pending(hub: HubClient): Promise<Approval[]> {
  return (await hub.get<ApprovalView[]>("/approvals")).map(({ arguments: _, ...approval }) => approval);
}

async function follow(hub: HubClient, { json }: JsonOption): Promise<void> {
  const agents = new Names(hub, "/agents");
  let shown = new Set<string>();
  // The stream goes unread while a question stands, which must not count as the hub's silence.
  for await (const event of hubEvents(hub, { patienceMs: 0 })) {
    if (event.type !== "ready" && !(event.type === "approval" && event.state === "pending")) continue;
    const approvals = await pending(hub);
    if (event.type === "ready" && !json) note(dim("Watching for calls that need approval. Ctrl-C leaves."));
    for (const approval of approvals.filter(({ id }) => !shown.has(id))) {
      if (json) printJsonLine(approval);
      else await present(hub, approval, await agents.learn([approval.agentId]));
    }
    shown = new Set(approvals.map(({ id }) => id));
  }
}

async function present(hub: HubClient, approval: Approval, agents: Names): Promise<void> {
  printApproval(approval, agents);
  if (!canAsk() || !process.stdout.isTTY) return;
  await decide(hub, approval.id, await confirm(`Approve ${approval.id}?`), {}).catch((error) => {
    // It may have expired, or someone else may have decided it, while the question stood.
    if (!(error instanceof Refusal && [404, 409].includes(error.status))) throw error;
    note(yellow(error.message));
  });
}

/** The arguments are shown whole, since they are what is being approved. */
function printApproval(approval: Approval, agents: Names): void {
  const { id, kind, title, agentId, argumentsJson, expireTime } = approval;
  const wish = kind === "call" ? "wants to call" : "asks permission for";
  print(bold(id), `  ${agents.of(agentId)} ${wish} `, bold(oneLine(title)), dim(`  until ${localTime(expireTime)}`));
  print(`${argumentsJson}\n`);
}
