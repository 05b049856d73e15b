import { LRUCache } from "lru-cache";
import { Signal } from "../../domain/signal.ts";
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
const AWAITED_VISITS = 1000;
const VISIT_MS = 60 * 60 * 1000;

interface Outgoing {
  offer: Offer;
  caller: Caller;
  /** The signals that withdraw its questions, by their ids. */
  questions: Map<number, Signal>;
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
  /** Callers who may have been sent to a URL, by placement. They hear of the visit's end even after the call's. */
  private readonly visitors = new LRUCache<string, (params: Fields) => void>({ max: AWAITED_VISITS, ttl: VISIT_MS });
  private placements = 0;

  constructor(private readonly replica: Replica) {
    originTopic(replica.bus, replica.id).on((notice) => {
      const outgoing = this.byPlacement.get(notice.id);
      if (notice.type === "visit ended") this.visitors.get(notice.id)?.(fieldsOf(notice.params));
      else if (outgoing) this.hear(outgoing, notice);
    });
    replica.membership.polled.on(({ askedAt }) => {
      for (const outgoing of this.open) this.review(outgoing, askedAt);
    });
    const cutOff: Pick<Outgoing, "placement">[] = [];
    replica.line.lost.on(() => {
      for (const outgoing of this.byPlacement.values()) {
        cutOff.push({ placement: outgoing.placement });
        fail(outgoing, "This replica lost its database connection. The call may have run.");
      }
    });
    replica.line.restored.on(() => {
      for (const outgoing of cutOff.splice(0)) this.tell(outgoing, { type: "cancel" });
    });
  }

  /** `runner` names the replica that should run the call, and is asked again whenever the call needs a new one. */
  send(runner: Outgoing["runner"], addressee: Addressee, call: Call, caller: Caller): Promise<Fields> {
    return new Promise((resolve, reject) => {
      const end = (outcome: Promise<Fields>): void => {
        clearTimeout(timer);
        this.open.delete(outgoing);
        this.unplace(outgoing);
        for (const withdrawn of outgoing.questions.values()) withdrawn.fire();
        outcome.then(resolve, reject);
      };
      const offer = offerOf(this.replica.id, addressee, call, caller);
      const outgoing: Outgoing = { offer, caller, questions: new Map(), runner, end };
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

  private hear(outgoing: Outgoing, notice: ToOrigin & { id: string }): void {
    const { caller, placement } = outgoing;
    const mayAskForVisit = notice.type === "question" || (notice.type === "end" && "rpcError" in notice.outcome);
    if (mayAskForVisit && caller.onVisitEnded) this.visitors.set(notice.id, caller.onVisitEnded);
    if (notice.type === "accepted" && placement) placement.isAccepted = true;
    else if (notice.type === "declined") this.unplace(outgoing);
    else if (notice.type === "progress") caller.onProgress?.(fieldsOf(notice.params));
    else if (notice.type === "log") caller.onLog?.(fieldsOf(notice.params));
    else if (notice.type === "end") outgoing.end(unpack(notice.outcome));
    else if (notice.type === "withdrawn") outgoing.questions.get(notice.questionId)?.fire();
    else if (notice.type === "question") void this.relay(outgoing, notice);
  }

  private async relay(outgoing: Outgoing, question: Extract<ToOrigin, { type: "question" }>): Promise<void> {
    const { questionId, method, params } = question;
    const withdrawn = new Signal();
    outgoing.questions.set(questionId, withdrawn);
    const answer = outgoing.caller.ask?.({ method, params: fieldsOf(params), withdrawn });
    const outcome = await pack(answer ?? Promise.reject(new Abandoned("The caller takes no questions.")));
    outgoing.questions.delete(questionId);
    this.tell(outgoing, { type: "answer", questionId, outcome });
  }

  private tell({ placement }: Pick<Outgoing, "placement">, notice: ToRunner): void {
    if (placement) runnerTopic(this.replica.bus, placement.runner).publish({ ...notice, id: placement.id });
  }
}

function fail(outgoing: Outgoing, message: string): void {
  outgoing.end(Promise.reject(new ConnectionError(message)));
}

function offerOf(from: string, addressee: Addressee, call: Call, caller: Caller): Offer {
  const { agentId, keyId, via, capabilities, logLevel, onProgress, onLog, onVisitEnded } = caller;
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
      wantsVisitEnds: Boolean(onVisitEnded),
    },
  };
}
