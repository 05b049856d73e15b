import type { ServerSettings } from "../domain/server.ts";
import type { Channel } from "./channel.ts";
import type { Dialect } from "./dialect.ts";
import type { Greeted } from "./handshake.ts";
import { LiveCatalog } from "./live-catalog.ts";
import { Liveness } from "./liveness.ts";
import type { Relay } from "./relay.ts";
import type { ServerLog } from "./server-log.ts";

/** One live session with a server, from the end of the handshake to the end of its last process or socket. */
export class Connection {
  readonly channel: Channel;
  readonly relay: Relay;
  readonly dialect: Dialect;
  readonly catalog: LiveCatalog;
  readonly openedAt = Date.now();
  private readonly liveness: Liveness;

  constructor(
    { channel, relay, dialect }: Greeted,
    /** What it was made from. */
    readonly settings: ServerSettings,
    log: ServerLog,
  ) {
    this.channel = channel;
    this.relay = relay;
    this.dialect = dialect;
    this.catalog = new LiveCatalog({ channel, relay, dialect }, log);
    this.liveness = new Liveness(channel, dialect, () => this.isBusy);
  }

  /** Whether a caller is waiting for it. */
  get isBusy(): boolean {
    for (const request of this.channel.open.values()) if (request.caller && !request.isCancelled) return true;
    return false;
  }

  /** Lets the calls in flight finish, then closes. */
  async retire(): Promise<void> {
    await new Promise<void>((resolve) => {
      // The check waits a turn, because a call may consist of several requests.
      const check = (): void => void setImmediate(() => this.isBusy || resolve());
      this.channel.settled.on(check);
      check();
    });
    await this.close();
  }

  close(): Promise<void> {
    this.liveness.stop();
    return this.channel.close();
  }
}
