import type { ServerSettings } from "../domain/server.ts";
import type { Call, Caller } from "../protocol/call.ts";
import type { Fields } from "../protocol/raw-json.ts";
import type { Connection } from "./connection.ts";
import { ConnectionError, Superseded } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import { Link, type LinkOwner } from "./link.ts";
import { Subscriptions } from "./subscriptions.ts";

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
  isClosed = false;
  private idleTimer: NodeJS.Timeout | undefined;
  private calls = 0;

  constructor(private readonly owner: LaneOwner) {
    this.link = new Link({
      connect: owner.connect,
      failed: owner.failed,
      connected: (connection) => {
        this.subscriptions.attach(connection);
        this.restartIdleClock();
        owner.connected(connection);
      },
      wantsConnection: () => owner.staysConnected || !this.subscriptions.isEmpty,
    });
  }

  /** Connects if need be. Throws `Superseded` if an edit replaces the attempt that it was waiting for. */
  async send(call: Call, caller: Caller): Promise<Fields> {
    this.calls++;
    try {
      const connection = this.link.current ?? (await this.connect());
      return await connection.send(call, this.owner.settings().readTimeoutSeconds * 1000, caller);
    } finally {
      this.calls--;
      this.idleTimer?.refresh();
    }
  }

  /** Connects if need be, and waits through edits. Resolves when an attempt has ended, however it ended. */
  async start(): Promise<void> {
    await this.connect().catch((error) => (error instanceof Superseded ? this.start() : undefined));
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

  /** Like `stop`, and for good. */
  close(): Promise<void> {
    this.isClosed = true;
    return this.stop();
  }

  private async connect(): Promise<Connection> {
    if (this.isClosed || !this.owner.settings().enabled) throw new ConnectionError(diagnoses.switchedOff());
    return this.link.acquire();
  }

  private stopIfIdle(): void {
    if (!this.link.current) return;
    if (this.calls > 0 || !this.subscriptions.isEmpty) {
      this.idleTimer?.refresh();
      return;
    }
    void this.stop();
    this.owner.wentIdle();
  }
}
