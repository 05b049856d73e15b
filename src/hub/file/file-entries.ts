import { DEFAULT_AGENT_SETTINGS } from "../../domain/agent.ts";
import { type Binding, EVERYTHING } from "../../domain/binding.ts";
import { Fault } from "../../domain/errors.ts";
import type { FileAgent, FileBinding, FileProvider, FileServer } from "../../domain/hub-file.ts";
import { nameKey, trailingHash } from "../../domain/names.ts";
import { changedProvider, DEFAULT_PROVIDER_SETTINGS } from "../../domain/provider.ts";
import type { AgentRecord } from "../../store/agent-rows.ts";
import type { ProviderRecord } from "../../store/provider-rows.ts";
import type { ServerRecord } from "../../store/server-rows.ts";
import { CURRENT_TIME } from "../current-time.ts";
import type { Lookup } from "./lookup.ts";
import type { SecretFiller } from "./secret-filler.ts";
import { PROVIDER, SERVER } from "./secret-holders.ts";
import { settingsFor } from "./written-server.ts";

export type WantedServer = Pick<ServerRecord, "settings" | "builtin" | "managedBy">;
export type WantedProvider = Pick<ProviderRecord, "settings">;
export type WantedAgent = Pick<AgentRecord, "settings" | "bindings">;

export function wantedServer(entry: FileServer, secrets: SecretFiller): WantedServer {
  const { builtin = false, managedBy = null, ...written } = entry;
  const settings = settingsFor(written);
  if (managedBy && settings.transport !== "stdio") throw new Fault(400, "transport: an ACP agent runs over stdio.");
  return { settings: secrets.fill(SERVER, settings), builtin, managedBy };
}

export function wantedProvider(entry: FileProvider, secrets: SecretFiller): WantedProvider {
  return { settings: secrets.fill(PROVIDER, changedProvider(DEFAULT_PROVIDER_SETTINGS, entry)) };
}

export function wantedAgent(
  { provider, tools = [], ...plain }: FileAgent,
  servers: Lookup<ServerRecord>,
  providers: Lookup<ProviderRecord>,
): WantedAgent {
  const providerId = provider === undefined ? null : idOf("provider", provider, providers);
  const bindings = tools.map((tool) => bindingOf(tool, servers));
  if (new Set(bindings.map(({ serverId, rawName }) => `${serverId} ${rawName}`)).size < bindings.length) {
    throw new Fault(400, "tools: one tool is bound twice. Keep one.");
  }
  return { settings: { ...DEFAULT_AGENT_SETTINGS, ...plain, providerId }, bindings };
}

function bindingOf({ server, tool, ...options }: FileBinding, servers: Lookup<ServerRecord>): Binding {
  const serverId = server === undefined ? null : idOf("server", server, servers);
  if (tool === EVERYTHING) return { serverId, rawName: null, options };
  if (serverId === null && tool !== CURRENT_TIME.name) {
    throw new Fault(400, `tools: ${tool} is no built-in tool. Name its server, and give the server's own name for it.`);
  }
  return { serverId, rawName: tool, rawNameHash: trailingHash(tool), options };
}

function idOf<Stored extends { id: string }>(kind: string, name: string, byName: Lookup<Stored>): string {
  const [record] = byName.find([nameKey(name)]);
  if (!record)
    throw new Fault(400, `${kind}: there is no ${kind} "${name}". Add it to the file, or check its spelling.`);
  return record.id;
}
