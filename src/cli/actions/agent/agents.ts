import type { AgentChanges, AgentView } from "../../../domain/agent.ts";
import type { BindingView } from "../../../domain/binding.ts";
import { findAgent, findProvider, Names } from "../../rest/find.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { offerToStop } from "../../terminal/ask.ts";
import { bold, dim, green, type JsonOption, note, print, report, type Text } from "../../terminal/output.ts";
import { printFields, printTable } from "../../terminal/table.ts";
import { quoted } from "../../terminal/words.ts";
import { requireChanges } from "../changes.ts";
import { printBindings } from "./bindings.ts";

/** `providerId` holds the provider's name, as it was typed. */
type Options = AgentChanges & JsonOption;

export async function addAgent(hub: HubClient, name: string, { json, ...typed }: Options): Promise<void> {
  const agent = await hub.post<AgentView>("/agents", { body: { name, ...(await changesFor(hub, typed)) } });
  report({ json }, agent, () => {
    print("Added ", bold(agent.name), ", with no tools.");
    note(`Give it some with: toolyard agent bind ${quoted(agent.name)} SERVER_OR_TOOL`);
  });
}

export async function editAgent(hub: HubClient, name: string, { json, ...typed }: Options): Promise<void> {
  const { id } = await findAgent(hub, name);
  const agent = await hub.put<AgentView>(`/agents/${id}`, { body: await changesFor(hub, requireChanges(typed)) });
  report({ json }, agent, () => print("Changed ", bold(agent.name), "."));
}

export async function removeAgent(
  hub: HubClient,
  name: string,
  options: JsonOption & { yes?: boolean },
): Promise<void> {
  const agent = await findAgent(hub, name);
  await offerToStop(`Delete the agent "${agent.name}" and its keys?`, options);
  await hub.delete(`/agents/${agent.id}`);
  report(options, null, () => print("Removed ", bold(agent.name), "."));
}

export async function listAgents(hub: HubClient, options: JsonOption): Promise<void> {
  const agents: (AgentView & { bindings: BindingView[] })[] = [];
  for (const agent of await hub.get<AgentView[]>("/agents")) {
    agents.push({ ...agent, bindings: await hub.get(`/agents/${agent.id}/tools`) });
  }
  report(options, agents, () => {
    const rows = agents.map((agent) => [agent.name, stateOf(agent), agent.modelName ?? "", summaryOf(agent.bindings)]);
    printTable(["NAME", "STATE", "MODEL", "BINDINGS"], rows);
  });
}

export async function showAgent(hub: HubClient, name: string, options: JsonOption): Promise<void> {
  const agent = await findAgent(hub, name);
  const bindings = await hub.get<BindingView[]>(`/agents/${agent.id}/tools`);
  const providers = await new Names(hub, "/providers").learn([agent.providerId]);
  report(options, { ...agent, bindings }, () => {
    printFields({
      Name: bold(agent.name),
      Description: agent.description,
      State: stateOf(agent),
      "Tool mode": agent.toolMode,
      "Rate limit": agent.rateLimitPerMinute ? `${agent.rateLimitPerMinute} calls a minute` : null,
      Payloads: agent.logPayloads ? "kept in the call log" : null,
      Provider: providers.of(agent.providerId),
      Model: agent.modelName && `${agent.modelName}, at most ${agent.maxIterations} requests a turn`,
      "System prompt": agent.systemPrompt,
    });
    print();
    printBindings(bindings);
  });
}

async function changesFor(hub: HubClient, typed: AgentChanges): Promise<AgentChanges> {
  return typed.providerId ? { ...typed, providerId: (await findProvider(hub, typed.providerId)).id } : typed;
}

function stateOf({ enabled }: AgentView): Text {
  return enabled ? green("enabled") : dim("disabled");
}

function summaryOf(bindings: BindingView[]): Text {
  const names = bindings.map(({ toolName, enabled }) => (enabled === false ? `not ${toolName}` : toolName));
  return names.join(", ") || dim("none");
}
