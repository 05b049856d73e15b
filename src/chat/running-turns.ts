import { setImmediate } from "node:timers/promises";
import { Fault } from "../domain/errors.ts";
import type { Hub } from "../hub/hub.ts";
import type { TurnRequest } from "./turn-request.ts";

const MAX_TURNS_PER_AGENT = 1024;
/** Nothing announces that a key has expired. */
const CHECK_MS = 1000;

/** The turns under way in this process. It ends those that lose their key or their agent, and all when the hub stops. */
export class RunningTurns {
  private readonly byAgent = new Map<string, Map<TurnRequest, Promise<unknown>>>();
  private readonly timer = setInterval(() => this.endDisallowed(), CHECK_MS).unref();
  private isClosed = false;

  constructor(
    { agents, keys, peers }: Hub,
    /** Throws if the turn may not run. */
    private readonly check: (request: TurnRequest) => void,
  ) {
    keys.revoked.on(() => this.endDisallowed());
    agents.changed.on(() => this.endDisallowed());
    peers?.freshness.lapsed.on((fault) => {
      for (const [{ controller }] of this.all()) controller.abort(fault);
    });
  }

  async run<Result>(request: TurnRequest, start: () => Promise<Result>): Promise<Result> {
    this.check(request);
    if (this.isClosed) throw stopping();
    const turns = this.byAgent.get(request.agentId) ?? new Map();
    if (turns.size >= MAX_TURNS_PER_AGENT)
      throw new Fault(429, `The agent is running ${MAX_TURNS_PER_AGENT} turns, which is the limit. Try again later.`);
    const ended = start();
    this.byAgent.set(request.agentId, turns.set(request, ended));
    try {
      return await ended;
    } finally {
      turns.delete(request);
      if (turns.size === 0) this.byAgent.delete(request.agentId);
    }
  }

  /** Resolves when each turn has saved how it ended. */
  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.timer);
    // The calls that the hub has just waited for are still on their way to their turns.
    await setImmediate();
    const turns = this.all();
    for (const [{ controller }] of turns) controller.abort(stopping());
    await Promise.allSettled(turns.map(([, ended]) => ended));
  }

  private endDisallowed(): void {
    for (const [request] of this.all()) {
      try {
        this.check(request);
      } catch (error) {
        request.controller.abort(error);
      }
    }
  }

  private all(): [TurnRequest, Promise<unknown>][] {
    return [...this.byAgent.values()].flatMap((turns) => [...turns]);
  }
}

function stopping(): Fault {
  return new Fault(503, "The hub is stopping, and has ended the turn.");
}
