import { setImmediate as nextTurn } from "node:timers/promises";
import type { CallFilter, CallPage, CallQuery, CallView } from "../../domain/call-log.ts";
import type { CallRows } from "../../store/call-rows.ts";
import { callIdOf, placeOf, StoredBatch, termOf, unpacked } from "./batch.ts";

const MAX_BATCHES_PER_SLICE = 32;
const END_OF_TIME = Date.UTC(9999, 0);

/** A call's place in the log's order. */
interface Place {
  time: number;
  id: string;
}

type Found = Place & { call(): CallView };

/** Reads batches from the newest backwards, a few at a time, until no older one could change the page. */
export async function findCalls(rows: CallRows, query: CallQuery): Promise<Omit<CallPage, "lostCalls">> {
  const { limit, cursor, from, to, ...filter } = query;
  const since = from ? Date.parse(from) : 0;
  const before = endOf(query);
  const heads = await rows.batchHeads({ since, until: before.time, terms: Object.values(filter).map(termOf) });

  // One more than the page holds, to tell whether there is another page.
  let found: Found[] = [];
  const isSettledBefore = (endTime: string): boolean => Date.parse(endTime) < (found[limit]?.time ?? 0);
  let sliceSize = 1;
  while (heads[0] && !isSettledBefore(heads[0].end_time)) {
    const ids = heads.splice(0, sliceSize).map(({ id }) => id);
    for (const calls of await callsIn(rows, ids, filter)) {
      const inPeriod = calls.filter((call) => call.time >= since && newestFirst(call, before) > 0);
      found = [...found, ...inPeriod.slice(-limit - 1)].sort(newestFirst).slice(0, limit + 1);
    }
    // Slices grow while matches are scarce.
    sliceSize = found.length > limit ? 1 : Math.min(2 * sliceSize, MAX_BATCHES_PER_SLICE);
    await nextTurn();
  }
  const last = found.length > limit ? found[limit - 1] : undefined;
  return {
    calls: found.slice(0, limit).map(({ call }) => call()),
    nextCursor: last ? `${last.time}-${last.id}` : null,
  };
}

export async function findCall(rows: CallRows, id: string): Promise<CallView | undefined> {
  const { batchId, index } = placeOf(id);
  const [calls] = /^\d+$/.test(id) ? await callsIn(rows, [batchId], {}) : [];
  return calls?.[index]?.call();
}

/** The matching calls of each batch that has any, oldest first. */
async function callsIn(rows: CallRows, batchIds: string[], filter: CallFilter): Promise<Found[][]> {
  const hits = (await rows.batchLabels(batchIds))
    .map((row) => new StoredBatch(row))
    .map((batch) => ({ batch, indexes: batch.matching(filter) }))
    .filter(({ indexes }) => indexes.length > 0);
  const packedById = await rows.batchNumbers(hits.map(({ batch }) => batch.id));
  return hits.map(({ batch, indexes }) => {
    const packed = packedById.get(batch.id);
    // It has been pruned in the meantime.
    if (!packed) return [];
    const numbers = unpacked(packed);
    return indexes.map((index) => ({
      time: batch.timeOf(index, numbers),
      id: callIdOf(batch.id, index),
      call: () => batch.call(index, numbers),
    }));
  });
}

/** The page holds only what comes after this place. */
function endOf({ cursor, to }: CallQuery): Place {
  const periodEnd = { time: to ? Date.parse(to) : END_OF_TIME, id: "" };
  const [time, id = ""] = cursor?.split("-") ?? [];
  return Number(time) < periodEnd.time ? { time: Number(time), id } : periodEnd;
}

function newestFirst(a: Place, b: Place): number {
  return b.time - a.time || Number(b.id) - Number(a.id);
}
