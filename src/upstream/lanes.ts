import type { Call, Caller } from "../protocol/call.ts";
import type { Fields } from "../protocol/raw-json.ts";
import { ConnectionError, NotDelivered, needsAuth, Superseded } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import { Lane, type LaneOwner } from "./lane.ts";
import type { UpdateListener } from "./subscriptions.ts";

const MAX_DELIVERIES = 3;

interface Watch {
  agentId: string;
  uri: string;
  listener: UpdateListener;
  lane: Lane;
}

/** The lanes of one server. The main one tells its health and its lists, and takes calls unless it is `per-agent`. */
export class Lanes {
  readonly main: Lane;
  private readonly byAgent = new Map<string, Lane>();
  private readonly dropped = new Set<Lane>();
  private readonly watches = new Set<Watch>();

  constructor(
    private readonly mainOwner: LaneOwner,
    private readonly agentOwner: (agentId: string) => LaneOwner,
  ) {
    this.main = new Lane(mainOwner);
  }

  get all(): Lane[] {
    return [this.main, ...this.byAgent.values(), ...this.dropped];
  }

  /** An agent's own lane, if it has used one. */
  ownLane(agentId: string): Lane | undefined {
    return this.byAgent.get(agentId);
  }

  laneFor(agentId: string): Lane {
    if (this.mainOwner.settings().isolation === "shared") return this.main;
    const lane = this.byAgent.get(agentId) ?? new Lane(this.agentOwner(agentId));
    this.byAgent.set(agentId, lane);
    return lane;
  }

  /** A call is sent again only if it provably did not reach the server. An edit may have moved it to another lane. */
  async send(call: Call, caller: Caller): Promise<Fields> {
    for (let deliveries = 0; ; ) {
      const lane = this.laneFor(caller.agentId);
      try {
        return await lane.send(call, caller);
      } catch (error) {
        const mayGoAgain =
          error instanceof Superseded ||
          (error instanceof NotDelivered && !needsAuth(error) && ++deliveries < MAX_DELIVERIES);
        if (!mayGoAgain || caller.cancelled.fired) throw error;
        if (lane.isClosed) throw new ConnectionError(diagnoses.switchedOff());
      }
    }
  }

  /** Follows a resource until `end` is called. `agreed` rejects with the server's refusal, if it refuses. */
  watch(agentId: string, uri: string, listener: UpdateListener): { agreed: Promise<void>; end(): void } {
    const watch = { agentId, uri, listener, lane: this.laneFor(agentId) };
    this.watches.add(watch);
    const end = (): void => {
      this.watches.delete(watch);
      watch.lane.subscriptions.remove(uri, listener);
    };
    return { agreed: this.follow(watch), end };
  }

  /** After new settings: agents' own connections give way to new ones, and each watch moves to its lane. */
  renew(): void {
    for (const lane of this.byAgent.values()) lane.link.release();
    for (const watch of this.watches) {
      const lane = this.laneFor(watch.agentId);
      if (lane !== watch.lane) watch.lane.subscriptions.remove(watch.uri, watch.listener);
      watch.lane = lane;
      this.follow(watch).catch(() => {});
    }
  }

  async dropAgent(agentId: string): Promise<void> {
    const lane = this.byAgent.get(agentId);
    if (!lane) return;
    this.byAgent.delete(agentId);
    for (const watch of this.watches) if (watch.lane === lane) this.watches.delete(watch);
    this.dropped.add(lane);
    await lane.close();
    this.dropped.delete(lane);
  }

  async stop(): Promise<void> {
    await Promise.all(this.all.map((lane) => lane.stop()));
  }

  private async follow({ lane, uri, listener }: Watch): Promise<void> {
    // An offline server is no refusal: the subscription is made when it is back.
    const connected = lane.start();
    await lane.subscriptions.add(uri, listener);
    await connected;
  }
}
