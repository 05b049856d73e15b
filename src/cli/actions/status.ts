import type { AgentView } from "../../domain/agent.ts";
import type { ServerView } from "../../domain/server.ts";
import type { SystemView } from "../../domain/system.ts";
import type { HeldTools } from "../../domain/tool-change.ts";
import { type HubClient, Refusal } from "../rest/hub-client.ts";
import { dim, type JsonOption, print, report, type Text, textOf, yellow } from "../terminal/output.ts";
import { count, MAX_NAMES_LISTED } from "../terminal/words.ts";
import { sayWhichAreDown, stateOf } from "./server/state.ts";

export async function showStatus(hub: HubClient, options: JsonOption): Promise<void> {
  const [system, servers, agents, held, approvals] = await Promise.all([
    hub.get<SystemView>("/system"),
    hub.get<ServerView[]>("/mcp/servers"),
    hub.get<AgentView[]>("/agents"),
    hub.get<HeldTools[]>("/tools/pending"),
    hub.get<unknown[]>("/approvals").catch(unlessForbidden),
  ]);
  const status = {
    version: system.version,
    url: system.publicUrl,
    database: system.database,
    replicas: system.replicas.length || 1,
    servers: servers.map(({ name, enabled, lastStatus, lastError, toolCount }) => ({
      name,
      enabled,
      lastStatus,
      lastError,
      toolCount,
    })),
    tools: servers.reduce((sum, { enabled, toolCount }) => sum + (enabled ? toolCount : 0), 0),
    agents: agents.length,
    heldTools: held.reduce((sum, { tools }) => sum + tools.length, 0),
    approvals: approvals?.length ?? null,
  };
  report(options, status, () => {
    const replicas = status.replicas > 1 ? `, on ${status.replicas} replicas` : "";
    print(`Toolyard ${status.version} is running at ${status.url}${replicas}`);
    print(dim("Servers  "), ...tally(servers));
    print(dim("Tools    "), `${status.tools} from its servers`);
    print(dim("Agents   "), namesOrNumber(agents));
    sayWhichAreDown(servers, print);
    if (status.approvals)
      print(yellow(`Waiting for approval: ${count(status.approvals, "call")}.`), " Run: toolyard approvals");
    if (status.heldTools)
      print(yellow(`Held for review: ${count(status.heldTools, "tool")}.`), " Run: toolyard server review");
    if (servers.every(({ builtin, enabled }) => builtin && !enabled))
      print("Add servers with: toolyard import, or toolyard server add");
  });
}

/** Such as "3 connected, 1 disabled". */
function tally(servers: ServerView[]): Text[] {
  const states = new Map<string, { state: Text; amount: number }>();
  for (const state of servers.map(stateOf)) {
    states.set(textOf(state), { state, amount: (states.get(textOf(state))?.amount ?? 0) + 1 });
  }
  const tallies = [...states.values()].sort((one, other) => other.amount - one.amount);
  return tallies.flatMap(({ state, amount }, at) => [`${at > 0 ? ", " : ""}${amount} `, state]);
}

function namesOrNumber(agents: AgentView[]): string {
  if (agents.length > MAX_NAMES_LISTED) return String(agents.length);
  return agents.map(({ name }) => name).join(", ") || "none";
}

function unlessForbidden(error: unknown): undefined {
  if (!(error instanceof Refusal && error.status === 403)) throw error;
  return undefined;
}
