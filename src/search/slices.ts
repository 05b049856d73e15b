import { setImmediate } from "node:timers/promises";

const SLICE_MILLISECONDS = 4;

/** Does the work in short slices, so that other calls go on meanwhile. */
export async function forEachInSlices<Item>(items: Iterable<Item>, work: (item: Item) => void): Promise<void> {
  let sliceStart = performance.now();
  for (const item of items) {
    work(item);
    if (performance.now() - sliceStart < SLICE_MILLISECONDS) continue;
    await setImmediate();
    sliceStart = performance.now();
  }
}
