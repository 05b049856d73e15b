import { executionAsyncResource } from "node:async_hooks";

const pinned: object[] = [];

/**
 * Keeps one of Node's tick objects alive. A full garbage collection that finds none drops their shape, and from then
 * on `process.nextTick`, which every request runs several times, takes V8's slow way of building them.
 */
export function keepTicksFast(): void {
  process.nextTick(() => pinned.push(executionAsyncResource()));
}
