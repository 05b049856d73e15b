import { setImmediate as nextTurn } from "node:timers/promises";
import type { CallRows, TotalsRow } from "../../store/call-rows.ts";
import { Rollup } from "./rollup.ts";

const MAX_ROLLUPS = 4;

/** The open rollup, and those before it that wait to be stored. When too many wait, the oldest is given up. */
export class UnsavedTotals {
  /** By `performance.now()`. */
  savedAt = 0;
  /** The last is the open one. */
  private rollups: Rollup[] = [];

  constructor(
    private readonly rows: CallRows,
    private readonly nextId: () => string,
  ) {}

  get hasAny(): boolean {
    return this.rollups.some(({ unsaved }) => unsaved.length > 0);
  }

  openAt(time: number): Rollup {
    const open = this.rollups.at(-1);
    if (open?.takes(time)) return open;
    const rollup = new Rollup(this.nextId(), time);
    this.rollups = [...this.rollups, rollup].slice(-MAX_ROLLUPS);
    return rollup;
  }

  async save(): Promise<void> {
    for (const rollup of this.rollups) await this.saveRollup(rollup);
    this.rollups = this.rollups.filter((rollup) => rollup === this.rollups.at(-1) || rollup.unsaved.length > 0);
    this.savedAt = performance.now();
  }

  private async saveRollup(rollup: Rollup): Promise<void> {
    const due = rollup.unsaved;
    const rows: TotalsRow[] = [];
    for (const totals of due) {
      totals.isUnsaved = false;
      rows.push(rollup.row(totals));
      await nextTurn();
    }
    try {
      await this.rows.saveTotals(rows);
    } catch (error) {
      for (const totals of due) totals.isUnsaved = true;
      throw error;
    }
  }
}
