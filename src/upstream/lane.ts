import type { ServerSettings } from "../domain/server.ts";
import type { Call, Caller } from "../protocol/call.ts";
import type { Fields } from "../protocol/raw-json.ts";
import type { Connection } from "./connection.ts";
import { Abandoned, ConnectionError, NotDelivered, needsAuth } from "./connection-error.ts";
import { Link, type LinkOwner } from "./link.ts";
import { Subscriptions } from "./subscriptions.ts";

const MAX_DELIVERIES = 3;

export interface LaneOwner extends Omit<LinkOwner, "wantsConnection"> {
  settings(): ServerSettings;
  wentIdle(): void;
  /** Whether to keep a connection though nobody is using it. */
  staysConnected: boolean;
}

/** The way to one process or session of a server: all agents' if it is shared, else one agent's. */
export class Lane {
  readonly link: Link;
  readonly subscriptions = new Subscriptions();
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly owner: LaneOwner) {
    this.link = new Link({
      connect: owner.connect,
      failed: owner.failed,
      connected: (connection) => {
        this.subscriptions.attach(connection);
        connection.channel.settled.on(() => this.idleTimer?.refresh());
        this.restartIdleClock();
        owner.connected(connection);
      },
      wantsConnection: () => owner.staysConnected || !this.subscriptions.isEmpty,
    });
  }

  /** Connects if need be. A call is sent again only if it provably did not reach the server. */
  async send(call: Call, caller: Caller): Promise<Fields> {
    for (let deliveries = 1; ; deliveries++) {
      const { dialect } = this.link.current ?? (await this.connection());
      try {
        return await dialect.send(call, this.owner.settings().readTimeoutSeconds * 1000, caller);
      } catch (error) {
        if (!(error instanceof NotDelivered) || needsAuth(error) || deliveries === MAX_DELIVERIES) throw error;
      }
    }
  }

  /** Waits through edits, each of which replaces the attempt under way with one of its own. */
  async connection(): Promise<Connection> {
    while (this.owner.settings().enabled) {
      try {
        return await this.link.acquire();
      } catch (error) {
        if (!(error instanceof Abandoned)) throw error;
      }
    }
    throw new ConnectionError("The server was disabled or removed before the call could be sent.");
  }

  restartIdleClock(): void {
    clearTimeout(this.idleTimer);
    const seconds = this.owner.settings().idleTimeoutSeconds;
    this.idleTimer = seconds > 0 ? setTimeout(() => this.stopIfIdle(), seconds * 1000) : undefined;
  }

  stop(): Promise<void> {
    clearTimeout(this.idleTimer);
    this.idleTimer = undefined;
    return this.link.stop();
  }

  private stopIfIdle(): void {
    if (!this.link.current) return;
    if (this.link.current.isBusy || !this.subscriptions.isEmpty) {
      this.idleTimer?.refresh();
      return;
    }
    this.link.release();
    this.owner.wentIdle();
  }
}
