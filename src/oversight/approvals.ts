import { randomUUID } from "node:crypto";
import type { ApprovalState, ApprovalSummary, DecidedApproval } from "../domain/approval.ts";
import { Fault } from "../domain/errors.ts";
import { MAX_CALLS_IN_FLIGHT, MAX_REQUEST_BYTES, MIB } from "../domain/limits.ts";
import type { Logger } from "../domain/logger.ts";
import type { Signal } from "../domain/signal.ts";
import type { Caller } from "../protocol/call.ts";
import { encodeFields, type RawJson } from "../protocol/raw-json.ts";
import type { ApprovalRows, StoredApproval } from "../store/approval-rows.ts";
import type { Bus, Topic } from "../store/bus.ts";
import { now } from "../store/database.ts";
import { Refusal } from "./call-record.ts";
import type { EventFeed } from "./event-feed.ts";

const LIFETIME_MS = 5 * 60 * 1000;
const TICK_MS = 5000;
const HOLD_MS = 3 * TICK_MS;
const STOPPING = "The hub is stopping.";

export interface ApprovalRequest {
  title: string;
  /** Shown as it is. */
  details: RawJson;
  /** By default `permission`. */
  kind?: ApprovalSummary["kind"];
  serverId?: string | null;
  /** Fires when the answer is no longer needed. */
  withdrawn?: Signal;
  /** Why the request no longer stands, if it does not. It is asked at each `recheck`. */
  objection?(): string | undefined;
}

export interface Verdict {
  state: Exclude<ApprovalState, "pending">;
  decidedBy: string | null;
  /** A sentence for the caller. */
  reason: string;
}

interface Waiting {
  id?: string;
  caller: Caller;
  request: ApprovalRequest;
  ticks: number;
  settle(verdict: Verdict): void;
}

/** The queue of what waits for a person. The wait is in one hub; any replica can list it and decide it. */
export class Approvals {
  private readonly holder = randomUUID();
  private readonly waiting = new Set<Waiting>();
  private readonly decisions: Topic<{ id: string; verdict: Verdict }>;
  private readonly rollCall: Topic<true>;
  private readonly timer = setInterval(() => this.tick(), TICK_MS).unref();
  private isClosed = false;

  constructor(
    private readonly rows: ApprovalRows,
    bus: Bus,
    private readonly events: EventFeed,
    private readonly logger: Logger,
  ) {
    this.decisions = bus.topic("approval decisions");
    this.decisions.on(({ id, verdict }) => [...this.waiting].find((waiting) => waiting.id === id)?.settle(verdict));
    this.rollCall = bus.topic("approval roll call");
    this.rollCall.on(() => this.renewHold());
  }

  get waitingHere(): number {
    return this.waiting.size;
  }

  /** A hub that was killed leaves rows behind. So every hold is ended, and the hubs that live take theirs again. */
  async start(): Promise<void> {
    await this.rows.releaseAll(timeIn(-LIFETIME_MS));
    this.rollCall.publish(true);
  }

  /** Waits for a verdict. It throws a `Fault` if the request cannot be queued. */
  async ask(caller: Caller, request: ApprovalRequest): Promise<Verdict> {
    if (this.isClosed) return withdrawal(STOPPING);
    this.checkRoom(caller.agentId, request.details);
    const waiting: Waiting = { caller, request, ticks: 0, settle() {} };
    const verdict = new Promise<Verdict>((settle) => {
      waiting.settle = settle;
    });
    const expire = (): void =>
      waiting.settle({ state: "expired", decidedBy: null, reason: "Nobody decided within five minutes." });
    const expiry = setTimeout(expire, LIFETIME_MS);
    for (const signal of [caller.gone, caller.cancelled, request.withdrawn]) {
      signal?.on(() => waiting.settle(withdrawal("The caller left.")));
    }
    this.waiting.add(waiting);
    try {
      return await this.show(waiting, verdict);
    } finally {
      clearTimeout(expiry);
      this.waiting.delete(waiting);
    }
  }

  /** Oldest first. */
  pending(): Promise<StoredApproval[]> {
    return this.rows.held();
  }

  async decide(id: string, approve: boolean, decidedBy: string): Promise<DecidedApproval> {
    const summary = await this.rows.take(id);
    if (!summary)
      throw new Fault(
        404,
        `No approval with the id ${JSON.stringify(id)} is pending. It may have been decided, expired or been withdrawn.`,
      );
    const state = approve ? "approved" : "denied";
    this.decisions.publish({ id, verdict: { state, decidedBy, reason: `A person ${state} it.` } });
    return { ...summary, state, decidedBy };
  }

  /** Withdraws the requests to which there is an objection now. */
  recheck(): void {
    for (const { request, settle } of this.waiting) {
      const objection = request.objection?.();
      if (objection) settle(withdrawal(objection));
    }
  }

  close(): void {
    this.isClosed = true;
    clearInterval(this.timer);
    for (const { settle } of this.waiting) settle(withdrawal(STOPPING));
  }

  private async show(waiting: Waiting, verdict: Promise<Verdict>): Promise<Verdict> {
    const { agentId, keyId } = waiting.caller;
    const { title, details, kind = "permission", serverId = null } = waiting.request;
    const id = await this.rows.nextId();
    const approval = { id, kind, agentId, keyId, serverId, createTime: now(), expireTime: timeIn(LIFETIME_MS) };
    waiting.id = id;
    await this.rows.insert({ ...approval, title, details }, this.holder, timeIn(HOLD_MS));
    this.events.publish({ type: "approval", approval, state: "pending", decidedBy: null });
    tellOfWait(waiting);

    const { state, decidedBy } = await verdict;
    if (decidedBy === null) await this.rows.delete(id).catch((error) => this.warn(error));
    this.events.publish({ type: "approval", approval, state, decidedBy });
    return verdict;
  }

  private checkRoom(agentId: string, details: RawJson): void {
    const own = [...this.waiting].filter(({ caller }) => caller.agentId === agentId);
    const bytes = own.reduce((sum, { request }) => sum + request.details.length, details.length);
    if (own.length < MAX_CALLS_IN_FLIGHT && bytes <= MAX_REQUEST_BYTES) return;
    const limit = `${MAX_CALLS_IN_FLIGHT} requests, or ${MAX_REQUEST_BYTES / MIB} MiB of arguments`;
    throw new Refusal(
      "rate_limited",
      429,
      `An agent may have ${limit}, waiting for approval. Try again when some have been decided.`,
    );
  }

  private tick(): void {
    for (const waiting of this.waiting) tellOfWait(waiting);
    this.renewHold();
  }

  private renewHold(): void {
    if (this.waiting.size > 0) this.rows.renew(this.holder, timeIn(HOLD_MS)).catch((error) => this.warn(error));
  }

  private warn(error: unknown): void {
    this.logger.warn({ err: error }, "Could not store the state of an approval.");
  }
}

/** Progress keeps a client that resets its timeout on it from giving up. */
function tellOfWait(waiting: Waiting): void {
  waiting.caller.onProgress?.(encodeFields({ progress: waiting.ticks++, message: "Waiting for approval." }));
}

function withdrawal(reason: string): Verdict {
  return { state: "withdrawn", decidedBy: null, reason };
}

function timeIn(ms: number): string {
  return new Date(Date.now() + ms).toISOString();
}
