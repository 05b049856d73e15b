import { randomInt } from "node:crypto";
import type { CallPayload } from "../../domain/call-log.ts";
import type { Logger } from "../../domain/logger.ts";
import { Queue } from "../../domain/queue.ts";
import type { CallRows } from "../../store/call-rows.ts";
import type { CallRecord } from "../call-record.ts";
import { UnsavedBatches } from "./unsaved-batches.ts";
import { UnsavedPayloads } from "./unsaved-payloads.ts";
import { UnsavedTotals } from "./unsaved-totals.ts";

const SAVE_CALLS_MS = 1000;
const SAVE_TOTALS_MS = 10_000;
/** Wide enough that writers do not meet, and low enough that a call's id is a safe integer. */
const FIRST_IDS = [1e12, 9e12] as const;

/** Takes calls at once and stores them a moment later. While the store fails it holds a bounded amount, and retries. */
export class CallWriter {
  /**
   * Ids count up from a random place. A counter in the database would need a write to start, which a full disk
   * refuses, and a restored backup would bring rows under the very ids that the counter had given this writer.
   */
  private serial = randomInt(...FIRST_IDS);
  private readonly nextId = (): string => String(this.serial++);
  readonly id = this.nextId();
  lostPayloads = 0;
  private savedLostCalls = 0;
  private readonly batches: UnsavedBatches;
  private readonly totals: UnsavedTotals;
  private readonly payloads: UnsavedPayloads;
  private readonly saves = new Queue();
  private timer: NodeJS.Timeout | undefined;
  private isFailing = false;
  private isClosed = false;

  constructor(
    private readonly rows: CallRows,
    private readonly logger: Logger,
  ) {
    this.batches = new UnsavedBatches(rows, this.nextId);
    this.totals = new UnsavedTotals(rows, this.nextId);
    this.payloads = new UnsavedPayloads(rows);
  }

  /** Of the call that was added last. */
  get lastCallId(): string {
    return this.batches.lastCallId;
  }

  get lostCalls(): number {
    return this.batches.lostCalls;
  }

  add(call: CallRecord, time: number, payload?: CallPayload): void {
    call.hasPayload = payload !== undefined && this.payloads.hasRoom;
    this.batches.openAt(time).add(call, time);
    this.totals.openAt(time).add(call);
    if (payload && call.hasPayload) this.payloads.add(this.lastCallId, time, payload);
    else if (payload) this.lostPayloads++;
    this.saveSoon();
  }

  /** Stores what has been added so far, with or without the totals. It never rejects. */
  save(withTotals: boolean): Promise<void> {
    return this.saves.run(async () => {
      try {
        await this.batches.save();
        await this.payloads.save();
        await this.saveLosses();
        if (withTotals) await this.totals.save();
        this.isFailing = false;
      } catch (error) {
        if (!this.isFailing) this.logger.error({ err: error }, "Could not store the call log. Calls go on.");
        this.isFailing = true;
      }
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.save(true);
    const calls = this.lostCalls + this.batches.unsavedCalls;
    if (calls > this.savedLostCalls) this.logger.error({ calls }, "The call log lost calls.");
  }

  private saveSoon(): void {
    if (this.timer || this.isClosed) return;
    this.timer = setTimeout(async () => {
      await this.save(performance.now() - this.totals.savedAt >= SAVE_TOTALS_MS);
      this.timer = undefined;
      if (this.isFailing || this.totals.hasAny || this.batches.unsavedCalls > 0) this.saveSoon();
    }, SAVE_CALLS_MS);
  }

  private async saveLosses(): Promise<void> {
    const { lostCalls } = this;
    if (lostCalls !== this.savedLostCalls) await this.rows.saveLosses(this.id, lostCalls);
    this.savedLostCalls = lostCalls;
  }
}
