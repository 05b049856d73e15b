import { setImmediate as nextTurn } from "node:timers/promises";
import type { CallPayload } from "../../domain/call-log.ts";
import { MIB } from "../../domain/limits.ts";
import type { Logger } from "../../domain/logger.ts";
import { Queue } from "../../domain/queue.ts";
import type { CallRows, PayloadRow, TotalsRow } from "../../store/call-rows.ts";
import type { CallRecord } from "../call-record.ts";
import { callIdOf, OpenBatch } from "./batch.ts";
import { Rollup } from "./rollup.ts";

const SAVE_CALLS_MS = 1000;
const SAVE_TOTALS_MS = 10_000;
const MAX_UNSAVED_BATCHES = 200;
const MAX_UNSAVED_ROLLUPS = 4;
const MAX_UNSAVED_PAYLOAD_BYTES = 16 * MIB;
const BATCHES_PER_WRITE = 32;
const PAYLOADS_PER_WRITE = 100;
const SERIAL_DIGITS = 9;

/** Takes calls at once and stores them a moment later. While the store fails it holds a bounded amount, and retries. */
export class CallWriter {
  lostCalls = 0;
  lostPayloads = 0;
  private savedLostCalls = 0;
  /** In both lists, the last is open and the others wait to be stored. */
  private batches: OpenBatch[] = [];
  private rollups: Rollup[] = [];
  private readonly payloads: PayloadRow[] = [];
  private payloadBytes = 0;
  private serial = 0;
  private readonly saves = new Queue();
  private timer: NodeJS.Timeout | undefined;
  private totalsSavedAt = 0;
  private isFailing = false;
  private isClosed = false;

  constructor(
    /** No other replica or run has it. Every id that is made here starts with it. */
    readonly id: string,
    private readonly rows: CallRows,
    private readonly logger: Logger,
  ) {}

  /** Of the call that was added last. */
  get lastCallId(): string {
    const { id, size } = this.batches.at(-1) as OpenBatch;
    return callIdOf(id, size - 1);
  }

  add(call: CallRecord, time: number, payload?: CallPayload): void {
    call.hasPayload = payload !== undefined && this.payloadBytes < MAX_UNSAVED_PAYLOAD_BYTES;
    this.batchFor(time).add(call, time);
    this.rollupFor(time).add(call);
    if (payload && call.hasPayload) this.addPayload(this.rows.sealPayload(this.lastCallId, time, payload));
    else if (payload) this.lostPayloads++;
    this.saveSoon();
  }

  /** Stores what has been added so far, with or without the totals. It never rejects. */
  save(withTotals: boolean): Promise<void> {
    return this.saves.run(async () => {
      try {
        await this.saveBatches();
        await this.savePayloads();
        await this.saveLosses();
        if (withTotals) await this.saveTotals();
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
    for (const batch of this.batches) this.lostCalls += batch.size - batch.savedSize;
    if (this.lostCalls > this.savedLostCalls) this.logger.error({ calls: this.lostCalls }, "The call log lost calls.");
  }

  private batchFor(time: number): OpenBatch {
    const open = this.batches.at(-1);
    if (open?.takes(time)) return open;
    const dropped = this.batches.length >= MAX_UNSAVED_BATCHES ? this.batches.shift() : undefined;
    if (dropped) this.lostCalls += dropped.size - dropped.savedSize;
    const batch = new OpenBatch(this.nextId(), time);
    this.batches.push(batch);
    return batch;
  }

  private rollupFor(time: number): Rollup {
    const open = this.rollups.at(-1);
    if (open?.takes(time)) return open;
    const rollup = new Rollup(this.nextId(), time);
    this.rollups = [...this.rollups, rollup].slice(-MAX_UNSAVED_ROLLUPS);
    return rollup;
  }

  private nextId(): string {
    return this.id + String(this.serial++).padStart(SERIAL_DIGITS, "0");
  }

  private addPayload(row: PayloadRow): void {
    this.payloads.push(row);
    this.payloadBytes += row.sealed_payload.length;
  }

  private saveSoon(): void {
    if (this.timer || this.isClosed) return;
    this.timer = setTimeout(async () => {
      await this.save(performance.now() - this.totalsSavedAt >= SAVE_TOTALS_MS);
      this.timer = undefined;
      if (this.isFailing || this.rollups.some(({ unsaved }) => unsaved.size > 0) || this.unsavedBatches.length > 0)
        this.saveSoon();
    }, SAVE_CALLS_MS);
  }

  private get unsavedBatches(): OpenBatch[] {
    return this.batches.filter(({ size, savedSize }) => size > savedSize);
  }

  private async saveBatches(): Promise<void> {
    for (const due = this.unsavedBatches; due.length > 0; await nextTurn()) {
      const some = due.splice(0, BATCHES_PER_WRITE).filter((batch) => this.batches.includes(batch));
      const saving = some.map((batch) => ({ batch, row: batch.row() }));
      await this.rows.saveBatches(saving.map(({ row }) => row));
      for (const { batch, row } of saving) {
        // One that was given up while a slow store had it is not lost after all.
        if (!this.batches.includes(batch)) this.lostCalls -= row.size - batch.savedSize;
        batch.savedSize = row.size;
      }
      this.batches = this.batches.filter((batch) => batch === this.batches.at(-1) || batch.size > batch.savedSize);
    }
  }

  private async savePayloads(): Promise<void> {
    for (let due = this.payloads.length; due > 0; due -= PAYLOADS_PER_WRITE) {
      const some = this.payloads.slice(0, PAYLOADS_PER_WRITE);
      await this.rows.savePayloads(some);
      for (const row of this.payloads.splice(0, some.length)) this.payloadBytes -= row.sealed_payload.length;
      await nextTurn();
    }
  }

  private async saveLosses(): Promise<void> {
    const { lostCalls } = this;
    if (lostCalls !== this.savedLostCalls) await this.rows.saveLosses(this.id, lostCalls);
    this.savedLostCalls = lostCalls;
  }

  private async saveTotals(): Promise<void> {
    for (const rollup of this.rollups) {
      const agentIds = [...rollup.unsaved];
      rollup.unsaved.clear();
      const rows: TotalsRow[] = [];
      for (const agentId of agentIds) {
        rows.push(rollup.row(agentId));
        await nextTurn();
      }
      await this.rows.saveTotals(rows).catch((error) => {
        for (const agentId of agentIds) rollup.unsaved.add(agentId);
        throw error;
      });
    }
    this.rollups = this.rollups.filter((rollup) => rollup === this.rollups.at(-1) || rollup.unsaved.size > 0);
    this.totalsSavedAt = performance.now();
  }
}
