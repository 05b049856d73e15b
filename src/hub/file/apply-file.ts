import type { ApplyRequest, PlannedChange } from "../../domain/hub-file.ts";
import { nameKey, toolPrefixOf } from "../../domain/names.ts";
import { type AgentRecord, AgentRows } from "../../store/agent-rows.ts";
import type { Database } from "../../store/database.ts";
import { type ProviderRecord, ProviderRows } from "../../store/provider-rows.ts";
import { type ServerRecord, ServerRows } from "../../store/server-rows.ts";
import type { Bindings } from "../bindings.ts";
import { checkName } from "../check-name.ts";
import { checkServer } from "../servers.ts";
import { exportFile } from "./export-file.ts";
import {
  type WantedAgent,
  type WantedProvider,
  type WantedServer,
  wantedAgent,
  wantedProvider,
  wantedServer,
} from "./file-entries.ts";
import { type Inventory, readInventory } from "./inventory.ts";
import { Lookup } from "./lookup.ts";
import { about, type Named, reconcile } from "./reconcile.ts";
import { SecretFiller } from "./secret-filler.ts";

/** Writes what a hub file says to the database. Run it in one transaction: it may throw after it has written. */
export async function applyFile(
  database: Database,
  { file, variables }: ApplyRequest,
  prune: boolean,
  bindings: Bindings,
): Promise<PlannedChange[]> {
  const before = await readInventory(database);
  const secrets = new SecretFiller({
    names: new Set(file.secrets),
    given: variables,
    stored: exportFile(before).secrets,
    hubEnv: process.env,
  });
  const wantedServers = file.servers.map((entry) => about("server", entry.name, () => wantedServer(entry, secrets)));
  const wantedProviders = file.providers.map((entry) =>
    about("provider", entry.name, () => wantedProvider(entry, secrets)),
  );
  secrets.checkComplete();

  const application = new Application(database, before, prune, bindings);
  const servers = await application.servers(wantedServers);
  const providers = await application.providers(wantedProviders);
  const serversByName = new Lookup<ServerRecord>(nameKeys, servers);
  const providersByName = new Lookup<ProviderRecord>(nameKeys, providers);
  await application.agents(
    file.agents.map((entry) => about("agent", entry.name, () => wantedAgent(entry, serversByName, providersByName))),
    servers,
  );
  return application.changes;
}

class Application {
  readonly changes: PlannedChange[] = [];

  constructor(
    private readonly database: Database,
    private readonly before: Inventory,
    private readonly prune: boolean,
    private readonly bindings: Bindings,
  ) {}

  servers(wanted: WantedServer[]): Promise<ServerRecord[]> {
    const rows = new ServerRows(this.database);
    return reconcile<WantedServer, ServerRecord>(
      {
        name: "server",
        stored: this.before.servers,
        wanted,
        keysOf: serverKeys,
        isSame: (one, other) =>
          one.builtin ? other.builtin : hasSameName(one, other) && one.managedBy === other.managedBy,
        fieldsOf: ({ settings }) => settings,
        check: ({ settings }, others) => checkServer(settings, others),
        isPrunable: ({ builtin }) => this.prune && !builtin,
        insert: ({ settings, managedBy }) => rows.insert(settings, { builtin: false, managedBy }),
        update: (stored, { settings }) => rows.update(stored, settings),
        delete: ({ id }) => rows.markDeleted(id),
      },
      this.changes,
    );
  }

  providers(wanted: WantedProvider[]): Promise<ProviderRecord[]> {
    const rows = new ProviderRows(this.database);
    return reconcile<WantedProvider, ProviderRecord>(
      {
        name: "provider",
        stored: this.before.providers,
        wanted,
        keysOf: nameKeys,
        isSame: hasSameName,
        fieldsOf: ({ settings }) => settings,
        check: ({ settings }, others) => checkName("provider", settings.name, others),
        isPrunable: () => this.prune,
        insert: ({ settings }) => rows.insert(settings),
        update: (stored, { settings }) => rows.update({ ...stored, settings }),
        delete: ({ id }) => rows.delete(id),
      },
      this.changes,
    );
  }

  agents(wanted: WantedAgent[], servers: ServerRecord[]): Promise<AgentRecord[]> {
    const rows = new AgentRows(this.database);
    const serverIds = new Set([null, ...servers.map(({ id }) => id)]);
    const storedServers = new Set(this.before.servers);
    // A new or changed server has yet to list its tools.
    const listedIds = new Set(servers.filter((server) => storedServers.has(server)).map(({ id }) => id));
    return reconcile<WantedAgent, AgentRecord>(
      {
        name: "agent",
        stored: this.before.agents,
        wanted,
        keysOf: nameKeys,
        isSame: hasSameName,
        fieldsOf: ({ settings, bindings }) => ({
          ...settings,
          tools: bindings
            .filter(({ serverId }) => serverIds.has(serverId))
            .map(({ serverId, rawName, options }) => [serverId, rawName, options]),
        }),
        check: ({ settings, bindings }, others, stored) => {
          checkName("agent", settings.name, others);
          const checkable = bindings.filter(({ serverId }) => serverId !== null && listedIds.has(serverId));
          this.bindings.checkRestrictions(checkable, stored?.bindings ?? []);
        },
        isPrunable: () => this.prune,
        insert: ({ settings, bindings }) => rows.insert(settings, bindings),
        update: (stored, changed) => rows.update({ ...stored, ...changed }),
        delete: ({ id }) => rows.delete(id),
      },
      this.changes,
    );
  }
}

function nameKeys({ settings }: Named): string[] {
  return [nameKey(settings.name)];
}

function serverKeys({ settings, builtin }: WantedServer): string[] {
  const keys = [`name ${nameKey(settings.name)}`, `prefix ${toolPrefixOf(settings)}`];
  return builtin ? ["builtin", ...keys] : keys;
}

function hasSameName(one: Named, other: Named): boolean {
  return nameKey(one.settings.name) === nameKey(other.settings.name);
}
