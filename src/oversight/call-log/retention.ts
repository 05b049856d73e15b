import { setImmediate as nextTurn } from "node:timers/promises";
import { StartupError } from "../../domain/errors.ts";
import type { CallPruning } from "../../store/call-pruning.ts";
import { HOUR_MS } from "./rollup.ts";

const KEPT_PAYLOADS = 10_000;
const BATCHES_PER_SLICE = 32;

export interface Retention {
  days: number;
  calls: number;
}

export function retentionOf(env: NodeJS.ProcessEnv): Retention {
  return {
    days: boundOf(env, "TOOLYARD_CALL_LOG_DAYS", 30, 3650),
    calls: boundOf(env, "TOOLYARD_CALL_LOG_ROWS", 1_000_000, 100_000_000),
  };
}

/** The time before which nothing is kept. */
export function cutoffOf({ days }: Retention): string {
  return new Date(Date.now() - days * 24 * HOUR_MS).toISOString();
}

/** Deletes what is past the bounds, in slices that each hold the hub up only for a moment. */
export async function prune(pruning: CallPruning, retention: Retention, isStopping: () => boolean): Promise<void> {
  const cutoff = cutoffOf(retention);
  const doomed: string[] = [];
  let kept = 0;
  for (const { id, size, end_time } of await pruning.batchesNewestFirst()) {
    if (kept >= retention.calls || end_time < cutoff) doomed.push(id);
    else kept += size;
  }
  const slices = [
    () => pruning.deleteBatches(doomed.splice(-BATCHES_PER_SLICE)),
    () => pruning.deleteSomePayloads(KEPT_PAYLOADS, cutoff),
    () => pruning.deleteOldestTotals(cutoff),
  ];
  for (const deleteSlice of slices) {
    while (!isStopping() && (await deleteSlice())) await nextTurn();
  }
}

function boundOf(env: NodeJS.ProcessEnv, name: string, fallback: number, max: number): number {
  const bound = Number(env[name]?.trim() || fallback);
  if (Number.isInteger(bound) && bound >= 1 && bound <= max) return bound;
  throw new StartupError(`${name} must be a whole number from 1 to ${max}.`);
}
