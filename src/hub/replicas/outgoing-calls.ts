import { LRUCache } from "lru-cache";
import type { Call, Caller } from "../../protocol/call.ts";
import { fieldsOf } from "../../protocol/json-reader.ts";
import type { Fields } from "../../protocol/raw-json.ts";
import type { Replica } from "../../store/postgres/replica.ts";
import { Abandoned } from "../../upstream/connection-error.ts";
import { type Addressee, type Offer, offerOf, originTopic, runnerTopic, type ToOrigin } from "./call-notices.ts";
import { OutgoingCall, type Placement } from "./outgoing-call.ts";

const AWAITED_VISITS = 1000;
const VISIT_MS = 60 * 60 * 1000;

/** What it takes to place a call. */
interface Order {
  offer: Offer;
  /** Names the replica that should run the call. It is asked again whenever the call needs a new one. */
  runner(): string | null;
}

/**
 * Has calls run by another replica. A runner starts a call only once its acceptance has been delivered, so a call
 * that was not accepted before its runner vanished has not run, and is offered again. No other call ever is.
 */
export class OutgoingCalls {
  private readonly open = new Map<OutgoingCall, Order>();
  private readonly byPlacement = new Map<string, OutgoingCall>();
  /** Callers who may have been sent to a URL, by placement. They hear of the visit's end even after the call's. */
  private readonly visitors = new LRUCache<string, (params: Fields) => void>({ max: AWAITED_VISITS, ttl: VISIT_MS });
  /** Of calls that ended with the connection. Their runners hear of that when it is back. */
  private readonly cutOff: Placement[] = [];
  private placements = 0;

  constructor(private readonly replica: Replica) {
    originTopic(replica.bus, replica.id).on((notice) => this.hear(notice.id, notice));
    replica.membership.polled.on(({ askedAt }) => {
      for (const [outgoing, order] of this.open) this.review(outgoing, order, askedAt);
    });
    replica.line.lost.on(() => {
      for (const outgoing of this.byPlacement.values()) {
        if (outgoing.placement) this.cutOff.push(outgoing.placement);
        outgoing.fail("This replica lost its database connection. The call may have run.");
      }
    });
    replica.line.restored.on(() => {
      for (const placement of this.cutOff.splice(0)) placement.tell({ type: "cancel" });
    });
  }

  send(runner: Order["runner"], addressee: Addressee, call: Call, caller: Caller): Promise<Fields> {
    return new Promise((resolve, reject) => {
      const order = { runner, offer: offerOf(this.replica.id, addressee, call, caller) };
      const outgoing = new OutgoingCall(caller, (outcome) => {
        this.open.delete(outgoing);
        this.unplace(outgoing);
        outcome.then(resolve, reject);
      });
      this.open.set(outgoing, order);
      this.place(outgoing, order);
      caller.cancelled.on(() => outgoing.giveUp(new Abandoned("The call was cancelled.")));
    });
  }

  private place(outgoing: OutgoingCall, order: Order): void {
    const runner = order.runner();
    if (runner === null || !this.replica.isAlive(runner) || !this.replica.line.isUp) return;
    const id = `${this.replica.id}.${++this.placements}`;
    const placement: Placement = {
      id,
      runner,
      deliveredAt: Number.POSITIVE_INFINITY,
      isAccepted: false,
      tell: (notice) => runnerTopic(this.replica.bus, runner).publish({ ...notice, id }),
    };
    outgoing.placement = placement;
    this.byPlacement.set(id, outgoing);
    placement.tell(order.offer);
    void this.replica.notices.flushed().then(() => {
      placement.deliveredAt = Date.now();
    });
  }

  private unplace(outgoing: OutgoingCall): void {
    if (outgoing.placement) this.byPlacement.delete(outgoing.placement.id);
    outgoing.placement = undefined;
  }

  /** Only a poll that was made after the offer went out says anything about its runner. */
  private review(outgoing: OutgoingCall, order: Order, askedAt: number): void {
    const { placement } = outgoing;
    if (placement && askedAt <= placement.deliveredAt) return;
    if (placement && this.replica.isAlive(placement.runner)) {
      // The runner may have been away when the offer came. It ignores one that it has seen.
      if (!placement.isAccepted) placement.tell(order.offer);
    } else if (placement?.isAccepted) {
      outgoing.fail("The replica that was running the call is gone. The call may have run.");
    } else {
      this.unplace(outgoing);
      this.place(outgoing, order);
    }
  }

  private hear(placementId: string, notice: ToOrigin): void {
    if (notice.type === "visit ended") this.visitors.get(placementId)?.(fieldsOf(notice.params));
    const outgoing = this.byPlacement.get(placementId);
    if (!outgoing?.placement) return;
    const { onVisitEnded } = outgoing.caller;
    if (onVisitEnded && mayAskForVisit(notice)) this.visitors.set(placementId, onVisitEnded);
    if (notice.type === "accepted") outgoing.placement.isAccepted = true;
    else if (notice.type === "declined") this.unplace(outgoing);
    else outgoing.hear(notice);
  }
}

function mayAskForVisit(notice: ToOrigin): boolean {
  return notice.type === "question" || (notice.type === "end" && "rpcError" in notice.outcome);
}
