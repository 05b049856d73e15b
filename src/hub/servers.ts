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
import type { Registry } from "./registry.ts";
import { Server } from "./server.ts";
import type { Writes } from "./writes.ts";

/** Starting a process blocks for a moment, so requests get a turn between one server and the next. */
const START_GAP_MS = 10;

export type Origin = Pick<ServerRecord, "builtin" | "managedBy">;

/** Adds, changes and removes servers. A change is saved before it takes effect, and no server waits for another. */
export class Servers {
  /** A server was added or removed, or its settings, status or lists have changed. */
  readonly changed = new Emitter<Server>();
  private readonly byId = new Map<string, Server>();
  private readonly removals = new Set<Promise<void>>();

  constructor(
    stored: StoredServer[],
    private readonly rows: ServerRows,
    private readonly registry: Registry,
    private readonly upstreams: Upstreams,
    private readonly writes: Writes,
  ) {
    registry.claimed.on(({ serverId, claims }) => {
      writes.inBackground(
        `the tool names of server ${serverId}`,
        async () => this.find(serverId) && rows.claimBareNames(serverId, claims),
      );
    });
    for (const server of stored) this.put(server);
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

  async startAll(): Promise<void> {
    for (const { supervisor, settings } of this.all) {
      if (settings.enabled) await sleep(START_GAP_MS);
      void supervisor.start();
    }
  }

  /** Resolves when the first attempt to connect has ended. The server is saved even if that failed. */
  async create(changes: ServerChanges, origin: Origin = { builtin: false, managedBy: null }): Promise<Server> {
    const server = await this.writes.run(async () => {
      const record = await this.rows.insert(this.checked(undefined, changes), origin);
      return this.put({ record, catalog: undefined, lastConnectedTime: null, seenTime: null });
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
        server.takeRecord(await this.rows.update(server.record, next()));
        return server.settings;
      });
    if (!force && server.supervisor.needsSwap(next()))
      await server.supervisor.swap(next, save).catch(explainFailedSwap);
    else await server.supervisor.configure(await save(), force);
    await this.writes.settled();
    return server;
  }

  async delete(id: string): Promise<void> {
    const { removal } = await this.writes.run(async () => {
      const server = this.get(id);
      if (server.record.builtin)
        throw new Fault(403, `The server "${server.settings.name}" is built in. Disable it instead.`);
      await this.rows.markDeleted(id);
      this.byId.delete(id);
      return { removal: server.remove() };
    });
    this.removals.add(removal);
    await removal;
    this.removals.delete(removal);
  }

  /** Tries the settings of a saved server, with any changes, or settings that are not saved at all. */
  test(id: string | undefined, changes: ServerChanges): Promise<TestOutcome> {
    const settings = withChanges(id === undefined ? DEFAULT_SERVER_SETTINGS : this.get(id).settings, changes);
    checkConnectable(settings);
    return this.upstreams.test(settings, id);
  }

  /** Ends the processes and sessions that an agent had to itself. */
  async dropAgent(agentId: string): Promise<void> {
    await Promise.all(this.all.map(({ supervisor }) => supervisor.lanes.dropAgent(agentId)));
  }

  async close(): Promise<void> {
    await Promise.all([...this.all.map(({ supervisor }) => supervisor.close()), ...this.removals]);
  }

  private put(stored: StoredServer): Server {
    const { rows, registry, writes } = this;
    const parts = { rows, registry, writes, onChange: (server: Server) => this.changed.emit(server) };
    const server = new Server(stored, this.upstreams.contextFor(stored.record.id), parts);
    this.byId.set(server.serverId, server);
    return server;
  }

  private checked(server: Server | undefined, changes: ServerChanges): ServerSettings {
    const settings = withChanges(server?.settings ?? DEFAULT_SERVER_SETTINGS, changes);
    const others = this.all.filter((other) => other !== server);
    checkName("server", settings.name, others);
    checkConnectable(settings);
    const prefix = toolPrefixOf(settings);
    const holder = others.find(({ serverId }) => this.registry.prefixOf(serverId) === prefix);
    if (!holder) return settings;
    const field = settings.alias ? "alias" : "name";
    throw new Fault(
      409,
      `${field}: the server "${holder.settings.name}" already has the tool prefix ${prefix}. Choose another name or alias.`,
    );
  }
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
