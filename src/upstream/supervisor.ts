import { Emitter } from "../domain/emitter.ts";
import { messageOf } from "../domain/errors.ts";
import { Queue } from "../domain/queue.ts";
import { affectsConnection, type ServerHealth, type ServerSettings, type ServerStatus } from "../domain/server.ts";
import { within } from "../domain/within.ts";
import type { Catalog } from "../protocol/catalog.ts";
import type { Era } from "../protocol/revisions.ts";
import { connect, connectAndList } from "./connect.ts";
import type { Connection } from "./connection.ts";
import { ConnectionError, needsAuth, Timeout } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import { Lanes } from "./lanes.ts";
import type { ServerContext } from "./server-context.ts";
import type { ServerLog } from "./server-log.ts";

const FRESHEN_MS = 2000;

/** What the hub remembers of a server from before. */
export interface Memory {
  catalog: Catalog | undefined;
  lastConnectedTime: string | null;
}

/** Owns one server's connections and state. It reports what happens, and stores nothing itself. */
export class Supervisor {
  readonly healthChanged = new Emitter<ServerHealth>();
  readonly catalogChanged = new Emitter<Catalog>();
  readonly lanes: Lanes;
  readonly log: ServerLog;
  health: ServerHealth;
  private catalog: Catalog | undefined;
  private knownEra: Era | undefined;
  private settings: ServerSettings;
  private readonly swaps = new Queue();
  /** Aborted when a restart or a stop makes the swaps that were asked for before it pointless. */
  private epoch = new AbortController();
  private isClosed = false;

  constructor(
    settings: ServerSettings,
    { catalog, lastConnectedTime }: Memory,
    private readonly context: ServerContext,
  ) {
    this.log = context.log;
    this.settings = settings;
    this.catalog = catalog;
    this.knownEra = catalog?.introduction.era;
    this.health = { lastStatus: settings.enabled ? "connecting" : "disconnected", lastError: null, lastConnectedTime };
    this.lanes = new Lanes(
      {
        staysConnected: true,
        settings: () => this.settings,
        connect: (signal) => this.open(this.settings, signal),
        connected: (connection) => this.onConnected(connection),
        failed: (error) => this.onFailed(error),
        wentIdle: () => this.report("idle", null),
      },
      (agentId) => ({
        staysConnected: false,
        settings: () => this.settings,
        connect: (signal) => connect(this.settings, context, { knownEra: this.knownEra, signal }),
        connected: () => this.log.note(`Connected for agent ${agentId}.`),
        // The sign-in is the server's, not the agent's.
        failed: (error) =>
          needsAuth(error)
            ? this.onFailed(error)
            : this.log.note(`The connection of agent ${agentId} failed. ${error.message}`),
        wentIdle: () => this.log.note(`Stopped the idle connection of agent ${agentId}.`),
      }),
    );
  }

  get isHealthy(): boolean {
    return this.health.lastStatus === "connected" || this.health.lastStatus === "idle";
  }

  /** Connects, if the server is enabled and no call has done so. Resolves when the attempt has ended, however it ended. */
  start(): Promise<void> {
    return this.lanes.main.start();
  }

  /** Reads the resources anew if the server would not have announced a change to them. */
  async freshenResources(): Promise<void> {
    const connection = this.lanes.main.link.current;
    const resources = connection?.dialect.introduction.capabilities.resources;
    if (connection && resources && !resources.listChanged)
      await within(FRESHEN_MS, connection.catalog.reread("resources"));
  }

  /** Whether these settings have to prove themselves in `swap` before they are saved. */
  needsSwap(settings: ServerSettings): boolean {
    return this.isHealthy && settings.enabled && affectsConnection(this.settings, settings);
  }

  /**
   * Takes settings that are saved already. If they need a new connection, the old one takes no more calls, and with
   * `force` it is stopped first. Resolves when the attempt has ended, however it ended.
   */
  async configure(settings: ServerSettings, force = false): Promise<void> {
    if (this.isClosed) return;
    const needsRestart = settings.enabled !== this.settings.enabled || affectsConnection(this.settings, settings);
    this.take(settings);
    if (needsRestart) await this.restart(force);
  }

  /**
   * Connects with `next()`, calls `save`, and switches over. If the connection fails it throws a `ConnectionError`
   * and nothing has changed; if the server is restarted or stopped in the meantime, it throws `Abandoned`.
   */
  swap(next: () => ServerSettings, save: () => Promise<ServerSettings>): Promise<void> {
    const { signal } = this.epoch;
    return this.swaps.run(async () => {
      const connection = await this.open(next(), signal);
      const saved = await save().catch(async (error) => {
        await connection.close();
        throw error;
      });
      if (signal.aborted || !saved.enabled || affectsConnection(connection.settings, saved)) {
        await Promise.all([this.configure(saved), connection.close()]);
        return;
      }
      this.take(saved);
      this.lanes.main.link.adopt(connection);
      this.lanes.renew();
    });
  }

  /** Reconnects. A healthy connection stays if the new one fails, unless `force` has stopped it first. */
  async refresh(force: boolean): Promise<void> {
    if (!this.settings.enabled) return;
    if (force || !this.isHealthy) return this.restart(force);
    await this.swap(
      () => this.settings,
      async () => this.settings,
    ).catch((error) => {
      if (error instanceof ConnectionError) this.report(this.health.lastStatus, error.message);
    });
  }

  /** Ends every connection and attempt. Resolves when no process or socket is left. */
  async close(): Promise<void> {
    this.isClosed = true;
    this.take({ ...this.settings, enabled: false });
    await this.restart(true);
    await this.swaps.settled();
  }

  private take(settings: ServerSettings): void {
    const before = this.settings;
    this.settings = settings;
    if (affectsConnection(before, settings)) this.knownEra = undefined;
    if (before.idleTimeoutSeconds === settings.idleTimeoutSeconds) return;
    for (const lane of this.lanes.all) lane.restartIdleClock();
    if (this.health.lastStatus === "idle" && settings.idleTimeoutSeconds === 0) void this.start();
  }

  private async restart(force: boolean): Promise<void> {
    this.epoch.abort();
    this.epoch = new AbortController();
    const { enabled } = this.settings;
    const stopped = force || !enabled ? this.lanes.stop() : this.lanes.main.link.release();
    this.report(enabled ? "connecting" : "disconnected", null);
    this.lanes.renew();
    await Promise.all([stopped, this.start()]);
  }

  private open(settings: ServerSettings, signal: AbortSignal): Promise<Connection> {
    const isSameServer = !affectsConnection(this.settings, settings);
    const knownEra = isSameServer ? this.knownEra : undefined;
    return connectAndList(settings, this.context, { knownEra, signal }, isSameServer ? this.catalog : undefined);
  }

  private onConnected(connection: Connection): void {
    const publish = (catalog: Catalog): void => {
      if (this.lanes.main.link.current !== connection) return;
      this.catalog = catalog;
      this.catalogChanged.emit(catalog);
      const offersNothing = Object.values(catalog.lists).every((list) => list.length === 0);
      this.report("connected", offersNothing ? diagnoses.noTools() : null);
    };
    this.knownEra = connection.dialect.introduction.era;
    this.health = { ...this.health, lastStatus: "connecting", lastConnectedTime: new Date().toISOString() };
    connection.catalog.changed.on(publish);
    if (connection.catalog.current) publish(connection.catalog.current);
    if (this.settings.forwardRoots && this.knownEra === "legacy" && this.settings.isolation === "shared") {
      this.log.note('Roots are not relayed: on a server from before 2026, forwardRoots needs isolation "per-agent".');
    }
  }

  private onFailed(error: Error): void {
    // The server may have changed into one that ignores the greeting that it used to take.
    if (error.cause instanceof Timeout) this.knownEra = undefined;
    this.report(needsAuth(error) ? "needs_auth" : "error", this.log.clean(messageOf(error)));
  }

  private report(lastStatus: ServerStatus, lastError: string | null): void {
    if (lastStatus === this.health.lastStatus && lastError === this.health.lastError) return;
    this.health = { ...this.health, lastStatus, lastError };
    this.log.note(`Status: ${lastStatus}.${lastError ? ` ${lastError}` : ""}`);
    this.healthChanged.emit(this.health);
  }
}
