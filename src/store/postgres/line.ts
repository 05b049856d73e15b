import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { Emitter } from "../../domain/emitter.ts";
import { codeOf, messageOf } from "../../domain/errors.ts";
import type { Logger } from "../../domain/logger.ts";
import { Queue } from "../../domain/queue.ts";
import { connectionSettings } from "./postgres-engine.ts";

const RECONNECT_MS = 250;
/** Both ends give up on a connection that has been silent for this long. */
const SILENCE_MS = 5000;
/** How a database fails that is stopping, stopped or starting, and so serves no other replica either. */
const DATABASE_IS_DOWN = /^(57P0[123]|ECONNREFUSED|ECONNRESET|EPIPE|Connection terminated unexpectedly)$/;

/**
 * A replica's one lasting connection to PostgreSQL. Notices arrive on it, and its name in `pg_stat_activity` shows the
 * others that the replica is alive, which needs no clock and ends the moment that the replica does.
 */
export class Line {
  readonly notified = new Emitter<pg.Notification>();
  /** Notices may be missed from here on. */
  readonly lost = new Emitter();
  readonly restored = new Emitter();
  /** The database is out of reach in a way that may leave the other replicas connected to it. */
  readonly cutOff = new Emitter();
  private client: pg.Client | undefined;
  private readonly channels = new Set<string>();
  private readonly queries = new Queue();
  private isClosed = false;

  constructor(
    private readonly url: string,
    private readonly name: string,
    private readonly logger: Logger,
  ) {}

  get isUp(): boolean {
    return this.client !== undefined;
  }

  async open(): Promise<void> {
    const client = new pg.Client({ ...connectionSettings(this.url), query_timeout: SILENCE_MS });
    client.on("error", (error) => this.drop(client, error)).on("notification", (notice) => this.notified.emit(notice));
    try {
      await client.connect();
      for (const channel of this.channels) await client.query(`listen ${pg.escapeIdentifier(channel)}`);
      const settings = [this.name, String(SILENCE_MS)];
      await client.query(
        "select set_config('application_name', $1, false), set_config('idle_session_timeout', $2, false)",
        settings,
      );
      if (this.isClosed) throw new Error("The hub is stopping.");
    } catch (error) {
      void client.end();
      throw error;
    }
    this.client = client;
    this.restored.emit();
  }

  listen(channel: string): void {
    this.channels.add(channel);
    // If this fails, the next connection makes up for it.
    this.query(`listen ${pg.escapeIdentifier(channel)}`).catch(() => {});
  }

  /** Queries run in the order given. Any failure gives up the connection. */
  query<Row extends object>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.queries.run(async () => {
      const { client } = this;
      if (!client) throw new Error("Connection terminated.");
      try {
        return (await client.query<Row>(text, values)).rows;
      } catch (error) {
        this.drop(client, error);
        throw error;
      }
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.queries.settled();
    const { client } = this;
    this.client = undefined;
    await client?.end();
  }

  private drop(client: pg.Client, error: unknown): void {
    if (client !== this.client) return;
    this.client = undefined;
    client.connection.stream.destroy();
    this.logger.warn({ cause: messageOf(error) }, "Lost the connection to PostgreSQL.");
    this.lost.emit();
    this.judge(error);
    void this.reconnect();
  }

  private judge(error: unknown): void {
    if (!DATABASE_IS_DOWN.test(codeOf(error) ?? messageOf(error))) this.cutOff.emit();
  }

  private async reconnect(): Promise<void> {
    while (!this.client && !this.isClosed) {
      await this.open().catch((error) => {
        this.judge(error);
        return sleep(RECONNECT_MS);
      });
    }
    if (this.client) this.logger.info({}, "Connected to PostgreSQL again.");
  }
}
