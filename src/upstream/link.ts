import { Backoff } from "./backoff.ts";
import type { Connection } from "./connection.ts";
import { needsAuth, Superseded } from "./connection-error.ts";

/** A connection that breaks sooner than this counts as a failed attempt, so a crash loop is backed off from. */
const STABLE_AFTER_MS = 5000;

export interface LinkOwner {
  connect(signal: AbortSignal): Promise<Connection>;
  connected(connection: Connection): void;
  failed(error: Error): void;
  /** Whether to reconnect without waiting for a call. */
  wantsConnection(): boolean;
}

/** Holds at most one connection that takes calls, and replaces it when it breaks. It owns every one that it has held. */
export class Link {
  current: Connection | undefined;
  private attempt: { connection: Promise<Connection>; controller: AbortController } | undefined;
  private readonly backoff = new Backoff();
  private readonly retiring = new Set<Connection>();
  /** What has to be gone before the next attempt, which may need its port or lock. */
  private cleared: Promise<unknown> = Promise.resolve();

  constructor(private readonly owner: LinkOwner) {}

  /** The connection, made now if need be. Callers who come during an attempt share it. */
  acquire(): Promise<Connection> {
    if (this.current) return Promise.resolve(this.current);
    if (!this.attempt) {
      const controller = new AbortController();
      this.attempt = { controller, connection: this.connect(controller.signal) };
    }
    return this.attempt.connection;
  }

  /** Switches new calls to `connection`. Those in flight finish on the old one. */
  adopt(connection: Connection): void {
    this.release();
    this.install(connection);
  }

  /** Takes no more calls on the connection, and gives up reconnecting. Calls in flight finish. */
  release(): void {
    this.backoff.reset();
    this.attempt?.controller.abort();
    this.holdNextAttemptFor(this.attempt?.connection);
    this.attempt = undefined;
    this.retireCurrent();
  }

  /** Like `release`, but calls in flight fail. Resolves when no process or socket is left. */
  async stop(): Promise<void> {
    this.release();
    for (const connection of this.retiring) this.holdNextAttemptFor(connection.close());
    await this.cleared;
  }

  private async connect(signal: AbortSignal): Promise<Connection> {
    this.backoff.cancel();
    await this.cleared;
    let connection: Connection | undefined;
    try {
      connection = await this.owner.connect(signal);
    } catch (error) {
      if (!signal.aborted) throw this.recover(error as Error);
    }
    if (!connection || signal.aborted) {
      await connection?.close();
      throw new Superseded();
    }
    this.attempt = undefined;
    this.install(connection);
    return connection;
  }

  private install(connection: Connection): void {
    this.current = connection;
    const onBroken = (error: Error): void => {
      if (this.current !== connection) return;
      if (Date.now() - connection.openedAt > STABLE_AFTER_MS) this.backoff.reset();
      this.retireCurrent();
      this.recover(error);
    };
    connection.channel.broke.on(onBroken);
    this.owner.connected(connection);
    if (connection.channel.fault) onBroken(connection.channel.fault);
  }

  private recover(error: Error): Error {
    this.attempt = undefined;
    this.owner.failed(error);
    if (this.owner.wantsConnection() && !needsAuth(error))
      this.backoff.schedule(() => void this.acquire().catch(() => {}));
    return error;
  }

  private retireCurrent(): void {
    const connection = this.current;
    if (!connection) return;
    this.current = undefined;
    this.retiring.add(connection);
    void connection.retire().then(() => this.retiring.delete(connection));
  }

  private holdNextAttemptFor(ending: Promise<unknown> | undefined): void {
    this.cleared = Promise.allSettled([this.cleared, ending]).then(() => {});
  }
}
