import { setImmediate as nextTurn } from "node:timers/promises";
import type { CallRows } from "../../store/call-rows.ts";
import { callIdOf, OpenBatch } from "./batch.ts";

const MAX_BATCHES = 200;
const BATCHES_PER_WRITE = 32;

/** The open batch, and those before it that wait to be stored. When too many wait, the oldest is given up. */
export class UnsavedBatches {
  lostCalls = 0;
  /** The last is the open one. */
  private batches: OpenBatch[] = [];

  constructor(
    private readonly rows: CallRows,
    private readonly nextId: () => string,
  ) {}

  get lastCallId(): string {
    const { id, size } = this.batches.at(-1) as OpenBatch;
    return callIdOf(id, size - 1);
  }

  get unsavedCalls(): number {
    return this.batches.reduce((sum, batch) => sum + batch.unsavedCalls, 0);
  }

  openAt(time: number): OpenBatch {
    const open = this.batches.at(-1);
    if (open?.takes(time)) return open;
    if (this.batches.length >= MAX_BATCHES) this.lostCalls += this.batches.shift()?.unsavedCalls ?? 0;
    const batch = new OpenBatch(this.nextId(), time);
    this.batches.push(batch);
    return batch;
  }

  async save(): Promise<void> {
    const due = this.batches.filter((batch) => batch.unsavedCalls > 0);
    while (due.length > 0) {
      await this.saveSome(due.splice(0, BATCHES_PER_WRITE).filter((batch) => this.batches.includes(batch)));
      await nextTurn();
    }
  }

  private async saveSome(batches: OpenBatch[]): Promise<void> {
    const saving = batches.map((batch) => ({ batch, row: batch.row() }));
    await this.rows.saveBatches(saving.map(({ row }) => row));
    for (const { batch, row } of saving) {
      // One that was given up while a slow store had it is not lost after all.
      if (!this.batches.includes(batch)) this.lostCalls -= row.size - batch.savedSize;
      batch.savedSize = row.size;
    }
    this.batches = this.batches.filter((batch) => batch === this.batches.at(-1) || batch.unsavedCalls > 0);
  }
}
