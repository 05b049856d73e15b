import { isDeepStrictEqual } from "node:util";
import { DEFAULT_AGENT_SETTINGS } from "../../domain/agent.ts";
import { type Binding, EVERYTHING } from "../../domain/binding.ts";
import type { FileBinding, HubFile } from "../../domain/hub-file.ts";
import { withHash } from "../../domain/names.ts";
import { DEFAULT_PROVIDER_SETTINGS } from "../../domain/provider.ts";
import { DEFAULT_SERVER_SETTINGS } from "../../domain/server.ts";
import type { Inventory } from "./inventory.ts";
import { PROVIDER, SERVER } from "./secret-holders.ts";
import { SecretNames, type StoredSecret } from "./secret-names.ts";

const DEFAULT_FILE_SERVER = { ...DEFAULT_SERVER_SETTINGS, builtin: false, managedBy: null };

/** The file, and the secret that each of its generated names stands for. */
export function exportFile({ servers, providers, agents }: Inventory): {
  file: HubFile;
  secrets: Map<string, StoredSecret>;
} {
  const allSettings = JSON.stringify([...servers, ...providers].map(({ settings }) => settings));
  const secrets = new SecretNames(new Set(allSettings.match(/(?<=\$\{?)\w+/g)));
  const serverNames = new Map(servers.map(({ id, settings }) => [id, settings.name]));
  const lists = {
    servers: servers.map(({ settings, builtin, managedBy }) =>
      withoutDefaults({ ...secrets.hide(SERVER, settings), builtin, managedBy }, DEFAULT_FILE_SERVER),
    ),
    providers: providers.map(({ settings }) =>
      withoutDefaults(secrets.hide(PROVIDER, settings), DEFAULT_PROVIDER_SETTINGS),
    ),
    agents: agents.map(({ settings: { providerId, ...settings }, bindings }) => {
      const provider = providers.find(({ id }) => id === providerId)?.settings.name;
      const tools = bindings.flatMap((binding) => fileBinding(binding, serverNames) ?? []);
      return { ...withoutDefaults(settings, DEFAULT_AGENT_SETTINGS), ...(provider && { provider }), tools };
    }),
  };
  return { file: { version: 1, secrets: [...secrets.values.keys()], ...lists }, secrets: secrets.values };
}

/** Undefined for a binding to a deleted server, which can never hold again. */
function fileBinding(
  { serverId, rawName, options }: Binding,
  serverNames: Map<string, string>,
): FileBinding | undefined {
  const binding = { tool: rawName === null ? EVERYTHING : writtenName(rawName), ...options };
  if (serverId === null) return binding;
  const server = serverNames.get(serverId);
  return server === undefined ? undefined : { server, ...binding };
}

/** Spaces around a name do not count in a file, so one that really has them goes by its hash. */
function writtenName(rawName: string): string {
  return rawName === rawName.trim() ? rawName : withHash(rawName.trim(), rawName);
}

function withoutDefaults<Settings extends { name: string }>(
  settings: Settings,
  defaults: Settings,
): Partial<Settings> & { name: string } {
  const stated = Object.entries(settings).filter(
    ([key, value]) => !isDeepStrictEqual(value, defaults[key as keyof Settings]),
  );
  return Object.fromEntries(stated) as Settings;
}
