import type { Client } from "../../../clients/client.ts";
import { AccessRules } from "../../../domain/access-rules.ts";
import type { AgentView } from "../../../domain/agent.ts";
import { type AvailableTool, type BindingView, EVERYTHING } from "../../../domain/binding.ts";
import type { ImportEntry } from "../../../domain/client-import.ts";
import { nameKey, SEPARATOR } from "../../../domain/names.ts";
import type { ServerView } from "../../../domain/server.ts";
import { CliError } from "../../cli-error.ts";
import { named } from "../../lookup.ts";
import type { HubClient } from "../../rest/hub-client.ts";

/** The agent that a client connects as. */
export interface ClientAgent {
  id: string;
  name: string;
  isNew: boolean;
  /** The enabled servers that it has tools of, and those that it has none of. */
  bound: string[];
  unbound: string[];
  /** Whether the hub gives it, right now, every tool that this entry gave the client. */
  isServed(entry: ImportEntry): boolean;
}

/** An agent that exists keeps its bindings. A new one gets the servers that are enabled now, and no later ones. */
export async function agentFor(hub: HubClient, client: Client, name: string | undefined): Promise<ClientAgent> {
  const agents = await hub.get<AgentView[]>("/agents");
  const servers = (await hub.get<ServerView[]>("/mcp/servers")).filter(({ enabled }) => enabled);
  const existing = name ? named("agent", name, agents) : agents.find((agent) => nameKey(agent.name) === client.id);
  if (existing?.enabled === false) throw new CliError(`The agent "${existing.name}" is disabled. Enable it first.`);
  const agent = existing ?? (await createAgent(hub, client, servers));

  const rules = rulesOf(await hub.get<BindingView[]>(`/agents/${agent.id}/tools`));
  const tools = await hub.get<AvailableTool[]>("/tools/available");
  const toolsOf = (serverId: string): AvailableTool[] => tools.filter((tool) => tool.serverId === serverId);
  const isGranted = (tool: AvailableTool): boolean => rules.forTool(tool.serverId, tool.name) !== undefined;
  const isBound = ({ id }: ServerView): boolean => rules.grantsServer(id) || toolsOf(id).some(isGranted);
  return {
    id: agent.id,
    name: agent.name,
    isNew: !existing,
    bound: servers.filter(isBound).map((server) => server.name),
    unbound: servers.filter((server) => !isBound(server)).map((server) => server.name),
    isServed({ outcome, settings, server }) {
      if (outcome !== "exists" || !settings?.enabled || !server) return false;
      const isUp = server.lastStatus === "connected" || server.lastStatus === "idle";
      const used = toolsOf(server.id).filter(
        ({ rawName }) =>
          (settings.includeTools?.includes(rawName) ?? true) && !settings.excludeTools?.includes(rawName),
      );
      return (
        isUp && rules.grantsServer(server.id) && used.every((tool) => tool.status === "connected" && isGranted(tool))
      );
    },
  };
}

async function createAgent(hub: HubClient, client: Client, servers: ServerView[]): Promise<AgentView> {
  const agent = await hub.post<AgentView>("/agents", { body: { name: client.id, description: `For ${client.name}.` } });
  await hub.put(`/agents/${agent.id}/tools`, {
    body: servers.map(({ toolPrefix }) => toolPrefix + SEPARATOR + EVERYTHING),
  });
  return agent;
}

/** The API gives tools by their exposed names, so these rules are asked by those. */
function rulesOf(bindings: BindingView[]): AccessRules {
  return new AccessRules(
    bindings.map(({ toolName, serverId, enabled }) => ({
      serverId,
      rawName: toolName.endsWith(EVERYTHING) ? null : toolName,
      options: enabled === undefined ? {} : { enabled },
    })),
  );
}
