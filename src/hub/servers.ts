import { setTimeout as sleep } from "node:timers/promises";
import { Emitter } from "../domain/emitter.ts";
import { Fault, notFound } from "../domain/errors.ts";
import { toolPrefixOf } from "../domain/names.ts";
import {
  checkConnectable,
  DEFAULT_SERVER_SETTINGS,
  type ServerChanges,
  type ServerSettings,
  type TestOutcome,
} from "../domain/server.ts";
import { withChanges } from "../domain/server-secrets.ts";
import type { ServerRecord, ServerRows, StoredServer } from "../store/server-rows.ts";
import { Abandoned, ConnectionError } from "../upstream/connection-error.ts";
import type { Upstreams } from "../upstream/upstreams.ts";
import { checkName } from "./check-name.ts";
import { Server, type ServerParts } from "./server.ts";
import type { Writes } from "./writes.ts";

/** Starting a process blocks for a moment, so requests get a turn between one server and the next. */
const START_GAP_MS = 10;

export type Origin = Pick<ServerRecord, "builtin" | "managedBy">;

/** Adds, changes and removes servers. A change is saved before it takes effect, and no server waits for another. */
export class Servers {
  /** A server was added or removed, or its settings, status or lists have changed. */
  readonly changed = new Emitter<Server>();
  readonly ownConnectionUsed = new Emitter<{ serverId: string; agentId: string }>();
  private readonly parts: ServerParts;
  private readonly rows: ServerRows;
  private readonly writes: Writes;
  private readonly byId = new Map<string, Server>();
  /** Connections that are still following a change. */
  private readonly transitions = new Set<Promise<void>>();

  constructor(
    stored: StoredServer[],
    private readonly upstreams: Upstreams,
    parts: Omit<ServerParts, "onChange" | "onOwnConnectionUsed">,
  ) {
    const { rows, writes, registry } = parts;
    this.rows = rows;
    this.writes = writes;
    this.parts = {
      ...parts,
      onChange: (server) => this.changed.emit(server),
      onOwnConnectionUsed: (serverId, agentId) => this.ownConnectionUsed.emit({ serverId, agentId }),
    };
    const saveNames = (): Promise<void> => registry.bareNames.save((claims) => rows.names.claim(claims));
    registry.bareNames.claimed.on(() => writes.runInBackground("the names of tools", saveNames));
    for (const server of stored) this.put(server);
    writes.onOutdated(() => this.reload());
  }

  get all(): Server[] {
    return [...this.byId.values()];
  }

  find(id: string): Server | undefined {
    return this.byId.get(id);
  }

  get(id: string): Server {
    const server = this.byId.get(id);
    if (!server) throw notFound("server", id);
    return server;
  }

  startAll(): Promise<void> {
    return startInTurn(this.all);
  }

  /** Resolves when the first attempt to connect has ended. The server is saved even if that failed. */
  async create(changes: ServerChanges, origin: Origin = { builtin: false, managedBy: null }): Promise<Server> {
    const server = await this.writes.run(async () => {
      const record = await this.rows.insert(this.checked(undefined, changes), origin);
      return this.put({ record, lastConnectedTime: null });
    });
    this.changed.emit(server);
    await server.supervisor.start();
    await this.writes.settled();
    return server;
  }

  /** A healthy connection is given up only for one that works, unless `force` is set. */
  async update(id: string, changes: ServerChanges, force = false): Promise<Server> {
    const server = this.get(id);
    const next = (): ServerSettings => this.checked(this.get(id), changes);
    const save = (): Promise<ServerSettings> =>
      this.writes.run(async () => {
        const record = await this.rows.update(server.record, next());
        if (record.settings.toolChanges !== server.settings.toolChanges) await this.parts.registry.accepted.load();
        server.takeRecord(record);
        return server.settings;
      });
    if (!force && server.supervisor.needsSwap(next()))
      await server.reconnecting(() => server.supervisor.swap(next, save).catch(explainFailedSwap));
    else await server.reconnecting(async () => server.supervisor.configure(await save(), force));
    await this.writes.settled();
    return server;
  }

  async delete(id: string): Promise<void> {
    const { removal } = await this.writes.run(async () => {
      const server = this.get(id);
      if (server.record.builtin)
        throw new Fault(403, `The server "${server.settings.name}" is built in. Disable it instead.`);
      await this.rows.markDeleted(id);
      return { removal: this.remove(server) };
    });
    await removal;
  }

  /** Tries the settings of a saved server, with any changes, or settings that are not saved at all. */
  test(id: string | undefined, changes: ServerChanges, kind: Server["kind"] = "mcp"): Promise<TestOutcome> {
    const server = id === undefined ? undefined : this.get(id);
    const settings = withChanges(server?.settings ?? DEFAULT_SERVER_SETTINGS, changes);
    checkConnectable(settings);
    return this.upstreams.test(settings, (server?.kind ?? kind) === "acp", id);
  }

  /** Ends the processes and sessions that an agent had to itself. */
  async dropAgent(agentId: string): Promise<void> {
    await Promise.all(this.all.map(({ supervisor }) => supervisor.lanes.dropAgent(agentId)));
  }

  /** Resolves when the connections have followed every change so far. */
  async settled(): Promise<void> {
    await Promise.all(this.transitions);
    await this.writes.settled();
  }

  async close(): Promise<void> {
    await Promise.all([...this.all.map(({ supervisor }) => supervisor.close()), ...this.transitions]);
  }

  private async reload(): Promise<void> {
    const stored = await this.rows.all((id) => this.find(id)?.catalog.stored?.stamp);
    const [claims, deletedPrefixes] = [await this.rows.names.holders(), await this.rows.deletedPrefixes()];
    // After a restore, an id may belong to another server than it did.
    const identities = new Set(stored.map(({ record }) => `${record.id} ${record.createTime}`));
    for (const server of this.all)
      if (!identities.has(`${server.serverId} ${server.record.createTime}`)) void this.remove(server);
    const added: Server[] = [];
    for (const row of stored) {
      const known = this.find(row.record.id);
      if (known) void this.track(known.adopt(row));
      else added.push(this.put(row));
    }
    this.parts.registry.adoptNames(claims, deletedPrefixes);
    for (const server of added) this.changed.emit(server);
    void this.track(startInTurn(added));
  }

  private remove(server: Server): Promise<void> {
    this.byId.delete(server.serverId);
    return this.track(server.remove());
  }

  private track(transition: Promise<void>): Promise<void> {
    this.transitions.add(transition);
    return transition.finally(() => this.transitions.delete(transition));
  }

  private put(stored: StoredServer): Server {
    const context = this.upstreams.contextFor(stored.record.id, stored.record.managedBy === "acp");
    const server = new Server(stored, context, this.parts);
    this.byId.set(server.serverId, server);
    return server;
  }

  private checked(server: Server | undefined, changes: ServerChanges): ServerSettings {
    const settings = withChanges(server?.settings ?? DEFAULT_SERVER_SETTINGS, changes);
    checkServer(
      settings,
      this.all.filter((other) => other !== server),
    );
    return settings;
  }
}

export function checkServer(settings: ServerSettings, others: readonly { settings: ServerSettings }[]): void {
  checkName("server", settings.name, others);
  checkConnectable(settings);
  const prefix = toolPrefixOf(settings);
  const holder = others.find((other) => toolPrefixOf(other.settings) === prefix);
  if (!holder) return;
  const field = settings.alias ? "alias" : "name";
  throw new Fault(
    409,
    `${field}: the server "${holder.settings.name}" already has the tool prefix ${prefix}. Choose another name or alias.`,
  );
}

async function startInTurn(servers: Server[]): Promise<void> {
  const attempts: Promise<void>[] = [];
  for (const { supervisor } of servers) {
    if (supervisor.health.lastStatus === "connecting") await sleep(START_GAP_MS);
    attempts.push(supervisor.start());
  }
  await Promise.all(attempts);
}

function explainFailedSwap(error: unknown): never {
  if (error instanceof Abandoned) {
    throw new Fault(
      409,
      "The server was disabled, deleted or restarted while the new settings were being tried. They were not saved.",
    );
  }
  if (!(error instanceof ConnectionError)) throw error;
  throw new Fault(
    422,
    `The new settings do not work, so nothing was changed (?force=true saves them regardless). ${error.message}`,
  );
}
