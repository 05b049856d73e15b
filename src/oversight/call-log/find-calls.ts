import { setImmediate as nextTurn } from "node:timers/promises";
import type { CallPage, CallQuery, CallView } from "../../domain/call-log.ts";
import type { CallRows } from "../../store/call-rows.ts";
import { callIdOf, placeOf, StoredBatch, termOf, unpacked } from "./batch.ts";

const BATCHES_PER_SLICE = 24;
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
  while (heads[0] && !isSettledBefore(heads[0].end_time)) {
    const ids = heads.splice(0, BATCHES_PER_SLICE).map(({ id }) => id);
    for (const row of await rows.batchLabels(ids)) {
      if (isSettledBefore(row.end_time)) continue;
      const calls = await callsIn(rows, new StoredBatch(row), query);
      const inPeriod = calls.filter((call) => call.time >= since && newestFirst(call, before) > 0);
      found = [...found, ...inPeriod.slice(-limit - 1)].sort(newestFirst).slice(0, limit + 1);
    }
    await nextTurn();
  }
  const last = found.length > limit ? found[limit - 1] : undefined;
  return {
    calls: found.slice(0, limit).map(({ call }) => call()),
    nextCursor: last ? `${last.time}-${last.id}` : null,
  };
}

export async function findCall(rows: CallRows, id: string): Promise<CallView | undefined> {
  const [row] = /^\d+$/.test(id) ? await rows.batchLabels([placeOf(id).batchId]) : [];
  const calls = row ? await callsIn(rows, new StoredBatch(row), {}) : [];
  return calls[placeOf(id).index]?.call();
}

/** Oldest first. */
async function callsIn(rows: CallRows, batch: StoredBatch, filter: Partial<CallQuery>): Promise<Found[]> {
  const indexes = batch.matching(filter);
  const packed = indexes.length > 0 ? await rows.batchNumbers(batch.id) : undefined;
  if (!packed) return [];
  const numbers = unpacked(packed);
  return indexes.map((index) => ({
    time: batch.timeOf(index, numbers),
    id: callIdOf(batch.id, index),
    call: () => batch.call(index, numbers),
  }));
}

/** The page holds only what comes after this place. */
function endOf({ cursor, to }: CallQuery): Place {
  const periodEnd = { time: to ? Date.parse(to) : END_OF_TIME, id: "" };
  const [time, id = ""] = cursor?.split("-") ?? [];
  return Number(time) < periodEnd.time ? { time: Number(time), id } : periodEnd;
}

function newestFirst(a: Place, b: Place): number {
  return b.time - a.time || b.id.length - a.id.length || (a.id < b.id ? 1 : -Number(a.id > b.id));
}
