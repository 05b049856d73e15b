import { Emitter } from "../domain/emitter.ts";
import { Fault } from "../domain/errors.ts";
import { MAX_CALLS_IN_FLIGHT } from "../domain/limits.ts";
import { Refusal } from "../oversight/call-record.ts";
import { RateWindow } from "../oversight/rate-window.ts";
import type { Agents } from "./agents.ts";

/** How many calls an agent may have in flight, and how many it may make in a minute. */
export class CallLimits {
  totalInFlight = 0;
  /** A count stays at 0, because a map that entries enter and leave is built anew again and again. */
  private readonly inFlight = new Map<string, number>();
  private readonly windows = new Map<string, RateWindow>();
  private readonly wentQuiet = new Emitter();
  private isDraining = false;

  constructor(private readonly agents: Agents) {
    agents.changed.on((agentId) => {
      if (this.inFlight.get(agentId) === 0) this.inFlight.delete(agentId);
      if (!agents.find(agentId)?.settings.rateLimitPerMinute) this.windows.delete(agentId);
    });
  }

  /** Throws unless there is room. Each success needs a `leave`. */
  enter(agentId: string): void {
    if (this.isDraining) throw new Fault(503, "The hub is stopping, and did not run the call. Send it again.");
    const count = this.inFlight.get(agentId) ?? 0;
    if (count >= MAX_CALLS_IN_FLIGHT) {
      const message = `The agent has ${MAX_CALLS_IN_FLIGHT} calls in flight, which is the limit. Try again when some have ended.`;
      throw new Refusal("rate_limited", 429, message);
    }
    this.inFlight.set(agentId, count + 1);
    this.totalInFlight++;
  }

  leave(agentId: string): void {
    this.inFlight.set(agentId, (this.inFlight.get(agentId) ?? 1) - 1);
    if (--this.totalInFlight === 0) this.wentQuiet.emit();
  }

  /** Counts a tool call against the agent's rate, or throws a 429 that says when to try again. */
  checkRate(agentId: string): void {
    const limit = this.agents.find(agentId)?.settings.rateLimitPerMinute;
    if (!limit) return;
    const window = this.windows.get(agentId) ?? new RateWindow();
    this.windows.set(agentId, window);
    const seconds = Math.ceil(window.take(limit, performance.now()) / 1000);
    if (seconds === 0) return;
    const message = `The agent has reached its rate limit of ${limit} a minute. Try again in ${seconds} s.`;
    throw new Refusal("rate_limited", 429, message, seconds);
  }

  /** Refuses new calls from here on, and resolves when none is in flight. */
  drain(): Promise<void> {
    this.isDraining = true;
    return this.quiet();
  }

  /** Resolves when no call is in flight. */
  quiet(): Promise<void> {
    return new Promise((resolve) => (this.totalInFlight === 0 ? resolve() : this.wentQuiet.on(resolve)));
  }
}
