import type { ServerSettings } from "../domain/server.ts";
import type { Call, Caller } from "../protocol/call.ts";
import type { Fields } from "../protocol/raw-json.ts";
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
  private calls = 0;
  private onLastCallEnded: (() => void) | undefined;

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
    this.liveness = new Liveness(channel, dialect);
  }

  async send(call: Call, timeoutMs: number, caller: Caller): Promise<Fields> {
    this.calls++;
    try {
      return await this.dialect.send(call, timeoutMs, caller);
    } finally {
      if (--this.calls === 0) this.onLastCallEnded?.();
    }
  }

  /** Lets the calls in flight finish, then closes. */
  async retire(): Promise<void> {
    if (this.calls > 0) {
      await new Promise<void>((resolve) => {
        this.onLastCallEnded = resolve;
      });
    }
    await this.close();
  }

  close(): Promise<void> {
    this.liveness.stop();
    return this.channel.close();
  }
}
