import type { Channel } from "./channel.ts";
import { ConnectionError, Timeout } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import type { Dialect } from "./dialect.ts";

const SILENCE_MS = 10_000;
const PROBE_TIMEOUT_MS = 5000;
/** Timers and the clock do not agree to the millisecond. */
const CLOCK_SLACK_MS = 100;

/**
 * Notices a server that is frozen or gone. A server that blocks while it works cannot answer a probe, so while a call
 * is open, silence counts against it only once that has lasted for a whole read timeout.
 */
export class Liveness {
  private readonly timer: NodeJS.Timeout;
  private isProbing = false;
  /** When the server last spoke before a request timed out in silence. */
  private overdueSince: number | undefined;

  constructor(
    private readonly channel: Channel,
    private readonly dialect: Dialect,
  ) {
    this.timer = setInterval(() => {
      if (this.hasBeenSilentFor(SILENCE_MS) && this.owesAnAnswer) void this.probe();
    }, SILENCE_MS / 2);
    channel.disturbed.on(() => void this.probe());
    channel.timedOut.on(({ caller, timeoutMs = 0 }) => {
      if (!caller || !this.hasBeenSilentFor(timeoutMs)) return;
      this.overdueSince = channel.heardAt;
      void this.probe();
    });
  }

  stop(): void {
    clearInterval(this.timer);
  }

  /** Whether work cannot explain the server's silence. */
  private get owesAnAnswer(): boolean {
    if (this.overdueSince === this.channel.heardAt) return true;
    for (const { caller } of this.channel.open.values()) if (caller) return false;
    return true;
  }

  private hasBeenSilentFor(ms: number): boolean {
    return performance.now() - this.channel.heardAt >= ms - CLOCK_SLACK_MS;
  }

  private async probe(): Promise<void> {
    const { channel } = this;
    if (this.isProbing) return;
    this.isProbing = true;
    const { heardAt } = channel;
    // Some servers ignore or refuse a ping. Any message at all, an error too, is a sign of life.
    let failure = await this.ask(this.dialect.pingMethod);
    if (failure instanceof ConnectionError && channel.heardAt === heardAt) failure = await this.ask("tools/list");
    this.isProbing = false;
    if (!(failure instanceof ConnectionError) || channel.heardAt !== heardAt) return;
    if (!(failure instanceof Timeout)) channel.broken(failure);
    else if (this.owesAnAnswer) this.giveUp();
  }

  private giveUp(): void {
    const error = new ConnectionError(diagnoses.unresponsive());
    this.channel.broken(error);
    this.channel.closed(error);
  }

  private ask(method: string): Promise<unknown> {
    return this.dialect.send({ method, params: new Map() }, PROBE_TIMEOUT_MS).catch((error) => error);
  }
}
