import type { Call, Caller } from "../../protocol/call.ts";
import { fieldsOf } from "../../protocol/json-reader.ts";
import { type Fields, writeObject } from "../../protocol/raw-json.ts";
import type { Replica } from "../../store/postgres/replica.ts";
import { Abandoned, ConnectionError } from "../../upstream/connection-error.ts";
import {
  type Addressee,
  type Offer,
  originTopic,
  pack,
  runnerTopic,
  type ToOrigin,
  type ToRunner,
  unpack,
} from "./call-notices.ts";

/** Longer than it takes for a new home to be chosen. */
const PLACEMENT_MS = 10_000;

interface Outgoing {
  offer: Offer;
  caller: Caller;
  runner(): string | null;
  end(outcome: Promise<Fields>): void;
  /** The replica that has been offered the call. It may run it, until it declines or is seen to be gone. */
  placement?: { id: string; runner: string; deliveredAt: number; isAccepted: boolean };
}

/**
 * Has calls run by another replica. A runner starts a call only once its acceptance has been delivered, so a call
 * that was not accepted before its runner vanished has not run, and is offered again. No other call ever is.
 */
export class OutgoingCalls {
  private readonly open = new Set<Outgoing>();
  private readonly byPlacement = new Map<string, Outgoing>();
  private placements = 0;

  constructor(private readonly replica: Replica) {
    originTopic(replica.bus, replica.id).on((notice) => {
      const outgoing = this.byPlacement.get(notice.id);
      if (outgoing) this.hear(outgoing, notice);
    });
    replica.membership.polled.on(({ askedAt }) => {
      for (const outgoing of this.open) this.review(outgoing, askedAt);
    });
    replica.line.lost.on(() => {
      for (const outgoing of this.byPlacement.values())
        fail(outgoing, "This replica lost its database connection. The call may have run.");
    });
  }

  /** `runner` names the replica that should run the call, and is asked again whenever the call needs a new one. */
  send(runner: Outgoing["runner"], addressee: Addressee, call: Call, caller: Caller): Promise<Fields> {
    return new Promise((resolve, reject) => {
      const end = (outcome: Promise<Fields>): void => {
        clearTimeout(timer);
        this.open.delete(outgoing);
        this.unplace(outgoing);
        outcome.then(resolve, reject);
      };
      const outgoing: Outgoing = { offer: offerOf(this.replica.id, addressee, call, caller), caller, runner, end };
      const giveUp = (error: Error): void => {
        this.tell(outgoing, { type: "cancel" });
        end(Promise.reject(error));
      };
      const timer = setTimeout(() => {
        if (outgoing.placement?.isAccepted) return;
        const risk = outgoing.placement ? "may have run" : "did not run";
        giveUp(
          new ConnectionError(
            `The replica that has to run the call cannot be reached through the database. It ${risk}.`,
          ),
        );
      }, PLACEMENT_MS);
      this.open.add(outgoing);
      this.place(outgoing);
      caller.cancelled.on(() => giveUp(new Abandoned("The call was cancelled.")));
    });
  }

  private place(outgoing: Outgoing): void {
    const runner = outgoing.runner();
    if (runner === null || !this.replica.isAlive(runner) || !this.replica.line.isUp) return;
    const id = `${this.replica.id}.${++this.placements}`;
    const placement = { id, runner, deliveredAt: Number.POSITIVE_INFINITY, isAccepted: false };
    outgoing.placement = placement;
    this.byPlacement.set(id, outgoing);
    this.tell(outgoing, outgoing.offer);
    void this.replica.notices.flushed().then(() => {
      placement.deliveredAt = Date.now();
    });
  }

  private unplace(outgoing: Outgoing): void {
    this.byPlacement.delete(outgoing.placement?.id ?? "");
    outgoing.placement = undefined;
  }

  private review(outgoing: Outgoing, askedAt: number): void {
    const { placement } = outgoing;
    if (placement && askedAt <= placement.deliveredAt) return;
    if (placement && this.replica.isAlive(placement.runner)) {
      // The runner may have been away when the offer came. It ignores one that it has seen.
      if (!placement.isAccepted) this.tell(outgoing, outgoing.offer);
    } else if (placement?.isAccepted) {
      fail(outgoing, "The replica that was running the call is gone. The call may have run.");
    } else {
      this.unplace(outgoing);
      this.place(outgoing);
    }
  }

  private hear(outgoing: Outgoing, notice: ToOrigin): void {
    const { caller, placement } = outgoing;
    if (notice.type === "accepted" && placement) placement.isAccepted = true;
    else if (notice.type === "declined") this.unplace(outgoing);
    else if (notice.type === "progress") caller.onProgress?.(fieldsOf(notice.params));
    else if (notice.type === "log") caller.onLog?.(fieldsOf(notice.params));
    else if (notice.type === "end") outgoing.end(unpack(notice.outcome));
    else if (notice.type === "question" && caller.ask) {
      const answer = pack(caller.ask({ method: notice.method, params: fieldsOf(notice.params) }));
      void answer.then((outcome) => this.tell(outgoing, { type: "answer", questionId: notice.questionId, outcome }));
    }
  }

  private tell({ placement }: Outgoing, notice: ToRunner): void {
    if (placement) runnerTopic(this.replica.bus, placement.runner).publish({ ...notice, id: placement.id });
  }
}

function fail(outgoing: Outgoing, message: string): void {
  outgoing.end(Promise.reject(new ConnectionError(message)));
}

function offerOf(from: string, addressee: Addressee, call: Call, caller: Caller): Offer {
  const { agentId, keyId, via, capabilities, logLevel, onProgress, onLog } = caller;
  return {
    type: "offer",
    from,
    addressee,
    call: { ...call, params: writeObject(call.params), meta: writeObject(call.meta ?? new Map()) },
    caller: {
      agentId,
      keyId,
      via,
      capabilities,
      logLevel,
      wantsProgress: Boolean(onProgress),
      wantsLogs: Boolean(onLog),
    },
  };
}
