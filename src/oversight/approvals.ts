import { randomUUID } from "node:crypto";
import type { DecidedApproval } from "../domain/approval.ts";
import { Fault } from "../domain/errors.ts";
import { MAX_CALLS_IN_FLIGHT, MAX_REQUEST_BYTES, MIB } from "../domain/limits.ts";
import type { Logger } from "../domain/logger.ts";
import type { Caller } from "../protocol/call.ts";
import type { RawJson } from "../protocol/raw-json.ts";
import type { ApprovalRows, Decision, StoredApproval } from "../store/approval-rows.ts";
import type { Bus, Topic } from "../store/bus.ts";
import { now, timeIn } from "../store/database.ts";
import { APPROVAL_LIFETIME_MS, type ApprovalRequest, ApprovalWait, type Verdict, withdrawal } from "./approval-wait.ts";
import { Refusal } from "./call-record.ts";
import type { EventFeed } from "./event-feed.ts";

const TICK_MS = 5000;
const HOLD_MS = 3 * TICK_MS;
const STOPPING = "The hub is stopping.";

/** The queue of what waits for a person. The wait is in one hub; any replica can list it and decide it. */
export class Approvals {
  private readonly holder = randomUUID();
  private readonly waits = new Set<ApprovalWait>();
  private readonly decisions: Topic<{ id: string; verdict: Decision }>;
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
    this.decisions.on(({ id, verdict }) => [...this.waits].find((wait) => wait.id === id)?.end(verdict));
    this.rollCall = bus.topic("approval roll call");
    this.rollCall.on(() => this.keepHolding());
    bus.afterGap(() => this.keepHolding());
  }

  get waitingHere(): number {
    return this.waits.size;
  }

  /**
   * A hub that was killed leaves rows behind. So every hold is ended, and the hubs that live take theirs again.
   * If that cannot be stored, the holds of the dead run out by themselves.
   */
  async start(): Promise<void> {
    await this.rows.releaseAll(timeIn(-APPROVAL_LIFETIME_MS)).catch(this.warn);
    this.rollCall.publish(true);
  }

  /** Waits for a verdict. It throws a `Fault` if the request cannot be queued. */
  async ask(caller: Caller, request: ApprovalRequest): Promise<Verdict> {
    if (this.isClosed) return withdrawal(STOPPING);
    this.checkRoom(caller.agentId, request.details);
    const wait = new ApprovalWait(caller, request);
    this.waits.add(wait);
    try {
      return await this.show(wait);
    } catch (error) {
      wait.withdraw("The request could not be queued.");
      throw error;
    } finally {
      this.waits.delete(wait);
    }
  }

  /** Oldest first. */
  pending(): Promise<StoredApproval[]> {
    return this.rows.held();
  }

  async decide(id: string, approve: boolean, decidedBy: string): Promise<DecidedApproval> {
    const state = approve ? "approved" : "denied";
    const decision: Decision = { state, decidedBy, reason: `A person ${state} it.` };
    const summary = await this.rows.decide(id, decision);
    if (!summary)
      throw new Fault(
        404,
        `No approval with the id ${JSON.stringify(id)} is pending. It may have been decided, expired or been withdrawn.`,
      );
    this.decisions.publish({ id, verdict: decision });
    return { ...summary, state, decidedBy };
  }

  /** Withdraws the requests to which there is an objection now. */
  recheck(): void {
    for (const wait of this.waits) {
      const objection = wait.request.objection?.();
      if (objection) wait.withdraw(objection);
    }
  }

  withdrawAll(reason: string): void {
    for (const wait of this.waits) wait.withdraw(reason);
  }

  close(): void {
    this.isClosed = true;
    clearInterval(this.timer);
    this.withdrawAll(STOPPING);
  }

  private async show(wait: ApprovalWait): Promise<Verdict> {
    const { agentId, keyId } = wait.caller;
    const { title, details, kind = "permission", serverId = null } = wait.request;
    const id = await this.rows.nextId();
    wait.id = id;
    const times = { createTime: now(), expireTime: timeIn(APPROVAL_LIFETIME_MS) };
    const approval = { id, kind, agentId, keyId, serverId, ...times };
    await this.rows.insert({ ...approval, title, details }, this.holder, timeIn(HOLD_MS));
    this.events.publish({ type: "approval", approval, state: "pending", decidedBy: null });
    wait.tellCaller();

    const { state, decidedBy } = await wait.verdict;
    if (decidedBy === null) await this.rows.delete(id).catch(this.warn);
    this.events.publish({ type: "approval", approval, state, decidedBy });
    return wait.verdict;
  }

  private checkRoom(agentId: string, details: RawJson): void {
    const own = [...this.waits].filter(({ caller }) => caller.agentId === agentId);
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
    for (const wait of this.waits) wait.tellCaller();
    this.keepHolding();
  }

  private keepHolding(): void {
    if (this.waits.size > 0) this.renewAndCatchUp().catch(this.warn);
  }

  /** Makes up for what a failing database may have cost: the notice of a decision, or the deletion of a row. */
  private async renewAndCatchUp(): Promise<void> {
    const unclaimed = new Set(await this.rows.renew(this.holder, timeIn(HOLD_MS)));
    for (const wait of [...this.waits]) {
      if (wait.id === undefined || unclaimed.delete(wait.id)) continue;
      const decision = await this.rows.decisionOn(wait.id, this.holder);
      if (decision) wait.end(decision);
    }
    for (const id of unclaimed) await this.rows.delete(id);
  }

  private readonly warn = (error: unknown): void =>
    this.logger.warn({ err: error }, "Could not store the state of an approval.");
}
