import type { CallDetails, CallOutcome, CallPage, CallPayload, CallView } from "../../domain/call-log.ts";
import { hubEvents } from "../rest/events.ts";
import { findAgent, findServer, Names } from "../rest/find.ts";
import type { HubClient } from "../rest/hub-client.ts";
import {
  green,
  type JsonOption,
  note,
  printJson,
  printJsonLine,
  red,
  report,
  type Text,
  yellow,
} from "../terminal/output.ts";
import { printFields, printTable } from "../terminal/table.ts";
import { count, duration, localTime, size } from "../terminal/words.ts";

const HEADINGS = ["ID", "TIME", "AGENT", "OUTCOME", "TOOK", "TOOL"];

type Filter = Partial<Record<"agentId" | "serverId" | "tool" | "outcome", string>>;

interface Options extends JsonOption {
  agent?: string;
  server?: string;
  tool?: string;
  outcome?: string;
  limit: number;
  follow?: boolean;
}

export async function showCalls(hub: HubClient, id: string | undefined, options: Options): Promise<void> {
  if (id !== undefined) return showCall(hub, id, options);
  const filter: Filter = {
    agentId: options.agent && (await findAgent(hub, options.agent)).id,
    serverId: options.server && (await findServer(hub, options.server)).id,
    tool: options.tool,
    outcome: options.outcome,
  };
  if (options.follow) return follow(hub, filter, options);
  const calls = await latest(hub, filter, options.limit);
  if (options.json) printJson(calls);
  else if (calls.length === 0) note("The log has no such calls.");
  else await new CallTable(hub).add(calls);
}

/** Oldest first, as a log is read. */
async function latest(hub: HubClient, filter: Filter, limit: number): Promise<CallView[]> {
  const { calls, lostCalls } = await hub.get<CallPage>("/calls", { query: { ...filter, limit } });
  if (lostCalls > 0) note(yellow(`The log lacks ${count(lostCalls, "call")} that its store could not take.`));
  return calls.toReversed();
}

async function follow(hub: HubClient, filter: Filter, { json, limit }: Options): Promise<void> {
  const table = new CallTable(hub, [13, 19, 10, 12, 7]);
  const show = async (calls: CallView[]): Promise<void> => (json ? calls.forEach(printJsonLine) : table.add(calls));
  const matches = (call: CallView): boolean =>
    Object.entries(filter).every(([field, value]) => value === undefined || call[field as keyof Filter] === value);
  let backlog = new Set<string>();
  for await (const event of hubEvents(hub)) {
    if (event.type === "ready") {
      const calls = await latest(hub, filter, limit);
      backlog = new Set(calls.map(({ id }) => id));
      await show(calls);
    } else if (event.type === "calls") {
      await show(event.calls.filter((call) => matches(call) && !backlog.has(call.id)));
      if (event.skipped > 0) note(yellow(`${count(event.skipped, "call")} came too fast to show. The log has them.`));
    }
  }
}

class CallTable {
  private readonly agents: Names;
  private headings = HEADINGS;

  constructor(
    hub: HubClient,
    private readonly widths: number[] = [],
  ) {
    this.agents = new Names(hub, "/agents");
  }

  async add(calls: CallView[]): Promise<void> {
    const agents = await this.agents.learn(calls.map(({ agentId }) => agentId));
    const rows = calls.map(({ id, time, agentId, outcome, durationMs, tool }) => [
      id,
      localTime(time),
      agents.of(agentId),
      outcomeOf(outcome),
      duration(durationMs),
      tool,
    ]);
    printTable(this.headings, rows, this.widths);
    this.headings = [];
  }
}

async function showCall(hub: HubClient, id: string, options: JsonOption): Promise<void> {
  const call = await hub.get<CallDetails>(`/calls/${encodeURIComponent(id)}`);
  const agents = await new Names(hub, "/agents").learn([call.agentId]);
  const servers = await new Names(hub, "/mcp/servers").learn([call.serverId]);
  report(options, call, () =>
    printFields({
      Tool: call.tool,
      Server: servers.of(call.serverId),
      Agent: agents.of(call.agentId),
      Key: call.keyId,
      Interface: call.interface + (call.viaCallTool ? ", through call_tool" : ""),
      Time: localTime(call.time),
      Took: duration(call.durationMs),
      Outcome: outcomeOf(call.outcome),
      "Decided by": call.decidedBy,
      Arguments: payloadOf(call.payload?.arguments, call.requestBytes),
      Result: payloadOf(call.payload?.result, call.responseBytes),
    }),
  );
}

function payloadOf(payload: CallPayload["result"] | undefined, bytes: number): string {
  if (!payload) return `${size(bytes)}, not kept`;
  return payload.isCut ? `${payload.text}… (cut from ${size(bytes)})` : payload.text;
}

function outcomeOf(outcome: CallOutcome): Text {
  if (outcome === "ok") return green(outcome);
  return outcome === "input_required" || outcome === "cancelled" ? yellow(outcome) : red(outcome);
}
