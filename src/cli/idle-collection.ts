import { performance } from "node:perf_hooks";
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { MIB } from "../domain/limits.ts";

/** V8 shrinks its young generation only if the last five seconds have been quiet. */
const QUIET_MS = 6000;
const QUIET_UTILIZATION = 0.01;
const WORTHWHILE_GROWTH = 8 * MIB;

/** Gives back the memory of a burst of work soon after it ends. Left to itself, V8 takes up to 100 s to notice. */
export function collectWhenIdle(): void {
  let heapAtRest = 0;
  let lastReading = performance.eventLoopUtilization();
  setInterval(() => {
    const isQuiet = performance.eventLoopUtilization(lastReading).utilization < QUIET_UTILIZATION;
    heapAtRest = Math.min(heapAtRest, heapSize());
    if (isQuiet && heapSize() > heapAtRest + WORTHWHILE_GROWTH) {
      collectAndCompact();
      heapAtRest = heapSize();
    }
    lastReading = performance.eventLoopUtilization();
  }, QUIET_MS).unref();
}

function collectAndCompact(): void {
  setFlagsFromString("--expose-gc --optimize-for-size");
  runInNewContext("gc")();
  setFlagsFromString("--no-optimize-for-size");
}

function heapSize(): number {
  return getHeapStatistics().total_heap_size;
}
