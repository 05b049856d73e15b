import { type AvailableTool, type BindingOptions, type BindingView, EVERYTHING } from "../../../domain/binding.ts";
import { nameKey } from "../../../domain/names.ts";
import type { ServerView } from "../../../domain/server.ts";
import { usageError } from "../../cli-error.ts";
import { unknownName } from "../../lookup.ts";
import { findAgent } from "../../rest/find.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { type JsonOption, note, print, report } from "../../terminal/output.ts";
import { printTable } from "../../terminal/table.ts";
import { statusOf } from "../tool/status.ts";
import { BindingList, type Target } from "./binding-list.ts";

interface Known {
  servers: ServerView[];
  tools: AvailableTool[];
  bindings: BindingView[];
}

export async function bind(
  hub: HubClient,
  agent: string,
  words: string[],
  { json, ...options }: BindingOptions & JsonOption,
): Promise<void> {
  await change(hub, agent, words, { json }, (list, target) => list.grant(target, options));
}

export async function unbind(hub: HubClient, agent: string, words: string[], options: JsonOption): Promise<void> {
  await change(hub, agent, words, options, (list, target) => list.revoke(target));
}

export function printBindings(bindings: BindingView[]): void {
  const rows = bindings.map((binding) => [binding.toolName, statusOf(binding.status), ruleOf(binding)]);
  if (rows.length === 0) print("It has no bindings, and so no tools.");
  else printTable(["BINDING", "STATE", "RULE"], rows);
}

async function change(
  hub: HubClient,
  agentName: string,
  words: string[],
  options: JsonOption,
  apply: (list: BindingList, target: Target) => void,
): Promise<void> {
  const [agent, servers, tools] = await Promise.all([
    findAgent(hub, agentName),
    hub.get<ServerView[]>("/mcp/servers"),
    hub.get<AvailableTool[]>("/tools/available"),
  ]);
  const bindings = await hub.get<BindingView[]>(`/agents/${agent.id}/tools`);
  const list = new BindingList(bindings);
  for (const word of words) apply(list, targetOf(word, { servers, tools, bindings }));
  const saved = await hub.put<BindingView[]>(`/agents/${agent.id}/tools`, { body: list.requests });
  for (const { toolName } of list.dropped) note(`Dropped ${toolName}, which no longer exists.`);
  report(options, saved, () => printBindings(saved));
}

/** A word names a tool, a server, or a wildcard. */
function targetOf(word: string, { servers, tools, bindings }: Known): Target {
  if (word === EVERYTHING) return { toolName: word, serverId: null };
  const tool = tools.find(({ name }) => name === word);
  const server = servers.find(({ name, toolPrefix }) => nameKey(name) === nameKey(word) || word === `${toolPrefix}__*`);
  if (tool && server)
    throw usageError(`"${word}" is a tool and a server. For the server, write '${server.toolPrefix}__*'.`);
  if (tool) return { toolName: word, serverId: tool.serverId };
  if (server) return { toolName: `${server.toolPrefix}__*`, serverId: server.id };

  const bound = bindings.find(({ toolName }) => toolName === word);
  const unlisted = servers.find(({ toolPrefix, toolCount }) => toolCount === 0 && word.startsWith(`${toolPrefix}__`));
  if (bound || unlisted) return { toolName: word, serverId: unlisted?.id ?? bound?.serverId ?? null };
  throw unknownName(
    "tool or server",
    word,
    [...servers, ...tools].map(({ name }) => name),
  );
}

function ruleOf({ enabled, approval, returnDirect }: BindingView): string {
  if (enabled === false) return "denied";
  const rules = ["allowed"];
  if (approval !== undefined) rules.push(approval ? "needs approval" : "needs no approval");
  if (returnDirect !== undefined) rules.push(returnDirect ? "returns directly" : "does not return directly");
  return rules.join(", ");
}
