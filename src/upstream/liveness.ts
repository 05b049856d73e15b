import type { Channel } from "./channel.ts";
import { ConnectionError, Timeout } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import type { Dialect } from "./dialect.ts";

const SILENCE_MS = 15_000;
const PROBE_TIMEOUT_MS = 5000;

/**
 * Notices a server that is frozen or cut off. It is probed after a silence with no call open, and after a timeout.
 * A server that blocks while it works could not answer during a call, and must not be taken for dead.
 */
export class Liveness {
  private readonly timer: NodeJS.Timeout;
  private heardBefore = 0;
  private isProbing = false;

  constructor(
    private readonly channel: Channel,
    private readonly dialect: Dialect,
    isBusy: () => boolean,
  ) {
    this.timer = setInterval(() => {
      if (channel.heard === this.heardBefore && !isBusy()) void this.probe();
      this.heardBefore = channel.heard;
    }, SILENCE_MS);
    channel.timedOut.on(() => void this.probe());
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private async probe(): Promise<void> {
    if (this.isProbing) return;
    this.isProbing = true;
    const heard = this.channel.heard;
    // Some servers ignore a ping. Any message at all, an error too, is a sign of life.
    let failure = await this.ask(this.dialect.pingMethod);
    if (failure instanceof Timeout && this.channel.heard === heard) failure = await this.ask("tools/list");
    this.isProbing = false;
    if (!(failure instanceof ConnectionError) || this.channel.heard > heard) return;
    const error = failure instanceof Timeout ? new ConnectionError(diagnoses.unresponsive()) : failure;
    this.channel.broken(error);
    this.channel.closed(error);
  }

  private ask(method: string): Promise<unknown> {
    return this.dialect.send({ method, params: new Map() }, PROBE_TIMEOUT_MS).catch((error) => error);
  }
}
