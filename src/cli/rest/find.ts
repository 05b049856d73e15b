import type { AgentView } from "../../domain/agent.ts";
import type { ProviderView } from "../../domain/provider.ts";
import type { ServerView } from "../../domain/server.ts";
import { CliError } from "../cli-error.ts";
import { named } from "../lookup.ts";
import { quoted } from "../terminal/words.ts";
import type { HubClient } from "./hub-client.ts";

export async function findServer(hub: HubClient, name: string): Promise<ServerView> {
  return named("server", name, await hub.get<ServerView[]>("/mcp/servers"));
}

export async function findEnabledServer(hub: HubClient, name: string): Promise<ServerView> {
  const server = await findServer(hub, name);
  if (server.enabled) return server;
  throw new CliError(`The server is disabled. Switch it on with: toolyard server enable ${quoted(server.name)}`);
}

export async function findAgent(hub: HubClient, name: string): Promise<AgentView> {
  return named("agent", name, await hub.get<AgentView[]>("/agents"));
}

export async function findProvider(hub: HubClient, name: string): Promise<ProviderView> {
  return named("provider", name, await hub.get<ProviderView[]>("/providers"));
}

/** Gives the names of things that records know by id, also of those that are made while a stream is followed. */
export class Names {
  private readonly byId = new Map<string, string>();

  constructor(
    private readonly hub: HubClient,
    private readonly listPath: "/agents" | "/mcp/servers" | "/providers",
  ) {}

  async learn(ids: readonly (string | null)[]): Promise<this> {
    const unknown = ids.filter((id): id is string => id !== null && !this.byId.has(id));
    if (unknown.length === 0) return this;
    const items = await this.hub.get<{ id: string; name: string }[]>(this.listPath);
    for (const id of unknown) this.byId.set(id, `(deleted, id ${id})`);
    for (const { id, name } of items) this.byId.set(id, name);
    return this;
  }

  of(id: string | null): string {
    return this.byId.get(id ?? "") ?? "";
  }
}
