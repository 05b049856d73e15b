import { LRUCache } from "lru-cache";
import { Emitter } from "../../domain/emitter.ts";
import { Signal } from "../../domain/signal.ts";
import type { Call, Caller } from "../../protocol/call.ts";
import { fieldsOf } from "../../protocol/json-reader.ts";
import { type Fields, writeObject } from "../../protocol/raw-json.ts";
import type { Replica } from "../../store/postgres/replica.ts";
import { Abandoned } from "../../upstream/connection-error.ts";
import {
  type Offer,
  originTopic,
  type PackedOutcome,
  pack,
  runnerTopic,
  type ToOrigin,
  unpack,
} from "./call-notices.ts";

const REMEMBERED_OFFERS = 50_000;

/** Gives the function that runs calls for `id`, or undefined if this replica is not the one to run them. */
type Service = (id: string) => ((call: Call, caller: Caller) => Promise<Fields>) | undefined;

interface Incoming {
  origin: string;
  acceptedAt: number;
  cancelled: Signal;
  answers: Map<number, (outcome: PackedOutcome) => void>;
  tell(notice: ToOrigin): void;
}

/** Runs the calls that other replicas offer. */
export class IncomingCalls {
  readonly services = new Map<string, Service>();
  private readonly open = new Map<string, Incoming>();
  private readonly seen = new LRUCache<string, true>({ max: REMEMBERED_OFFERS });
  private readonly wentQuiet = new Emitter();
  /** Calls whose notices may have been lost with the connection. Their origins hear of that when it is back. */
  private readonly cutOff: Incoming[] = [];

  constructor(private readonly replica: Replica) {
    runnerTopic(replica.bus, replica.id).on((notice) => {
      const incoming = this.open.get(notice.id);
      if (notice.type === "offer") void this.consider(notice.id, notice);
      else if (notice.type === "cancel") incoming?.cancelled.fire();
      else incoming?.answers.get(notice.questionId)?.(notice.outcome);
    });
    replica.membership.polled.on(({ askedAt }) => {
      for (const { origin, acceptedAt, cancelled } of this.open.values()) {
        if (askedAt > acceptedAt && !replica.isAlive(origin)) cancelled.fire();
      }
    });
    replica.line.lost.on(() => {
      this.cutOff.push(...this.open.values());
      for (const { cancelled } of this.open.values()) cancelled.fire();
    });
    replica.line.restored.on(() => {
      const failure = "The replica that was running the call lost its database connection. The call may have run.";
      for (const { tell } of this.cutOff.splice(0)) tell({ type: "end", outcome: { failure } });
    });
  }

  /** Resolves when none is open. */
  quiet(): Promise<void> {
    return new Promise((resolve) => (this.open.size === 0 ? resolve() : this.wentQuiet.on(resolve)));
  }

  private async consider(id: string, offer: Offer): Promise<void> {
    if (this.seen.has(id)) return;
    this.seen.set(id, true);
    const tell = (notice: ToOrigin): void => originTopic(this.replica.bus, offer.from).publish({ ...notice, id });
    const run = this.services.get(offer.addressee.service)?.(offer.addressee.id);
    if (!run) return tell({ type: "declined" });

    const incoming = { origin: offer.from, acceptedAt: Date.now(), cancelled: new Signal(), answers: new Map(), tell };
    this.open.set(id, incoming);
    tell({ type: "accepted" });
    if (await this.replica.notices.flushed()) {
      const call = { ...offer.call, params: fieldsOf(offer.call.params), meta: fieldsOf(offer.call.meta) };
      tell({ type: "end", outcome: await pack(run(call, callerOf(offer, incoming))) });
      await this.replica.notices.flushed();
    }
    this.open.delete(id);
    if (this.open.size === 0) this.wentQuiet.emit();
  }
}

function callerOf(
  { caller: { wantsProgress, wantsLogs, wantsVisitEnds, ...facts } }: Offer,
  { cancelled, answers, tell }: Incoming,
): Caller {
  const teller = (type: "progress" | "log" | "visit ended") => (params: Fields) =>
    tell({ type, params: writeObject(params) });
  return {
    ...facts,
    cancelled,
    gone: cancelled,
    onProgress: wantsProgress ? teller("progress") : undefined,
    onLog: wantsLogs ? teller("log") : undefined,
    onVisitEnded: wantsVisitEnds ? teller("visit ended") : undefined,
    ask: ({ method, params, withdrawn }) =>
      new Promise((resolve, reject) => {
        const questionId = answers.size;
        answers.set(questionId, (outcome) => void unpack(outcome).then(resolve, reject));
        cancelled.on(() => reject(new Abandoned("The client is no longer there to answer.")));
        tell({ type: "question", questionId, method, params: writeObject(params) });
        withdrawn?.on(() => {
          tell({ type: "withdrawn", questionId });
          reject(new Abandoned("The server no longer wants the answer."));
        });
      }),
  };
}
