import { CallOutcome, type CallTally, isFailure } from "../domain/call-log.ts";
import type { CallRecord } from "./call-record.ts";

export const BUCKETS_PER_DOUBLING = 4;
const FIRST_BOUND_MS = 1 / 16;

export type Outcomes = Partial<Record<CallOutcome, number>>;

/** Sums over any number of calls. It is stored as JSON. */
export interface Tally {
  outcomes: Outcomes;
  requestBytes: number;
  responseBytes: number;
  totalMs: number;
  maxMs: number;
  /** How many of the calls that were sent took up to each bucket's bound, and longer than the one before. */
  buckets: number[];
}

export function emptyTally(): Tally {
  return { outcomes: {}, requestBytes: 0, responseBytes: 0, totalMs: 0, maxMs: 0, buckets: [] };
}

export function tallyIn<Key>(tallies: Map<Key, Tally>, key: Key): Tally {
  const known = tallies.get(key);
  if (known) return known;
  const tally = emptyTally();
  tallies.set(key, tally);
  return tally;
}

export function countOutcome(outcomes: Outcomes, { outcome }: CallRecord): void {
  outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
}

export function countCall(tally: Tally, call: CallRecord): void {
  countOutcome(tally.outcomes, call);
  tally.requestBytes += call.requestBytes;
  tally.responseBytes += call.responseBytes;
  if (call.sentAt === undefined) return;
  tally.totalMs += call.durationMs;
  tally.maxMs = Math.max(tally.maxMs, call.durationMs);
  addToBucket(tally, Math.max(0, Math.ceil(BUCKETS_PER_DOUBLING * Math.log2(call.durationMs / FIRST_BOUND_MS))), 1);
}

export function addTally(sum: Tally, part: Tally): Tally {
  for (const outcome of Object.keys(part.outcomes) as CallOutcome[]) {
    sum.outcomes[outcome] = (sum.outcomes[outcome] ?? 0) + (part.outcomes[outcome] ?? 0);
  }
  sum.requestBytes += part.requestBytes;
  sum.responseBytes += part.responseBytes;
  sum.totalMs += part.totalMs;
  sum.maxMs = Math.max(sum.maxMs, part.maxMs);
  for (let bucket = 0; bucket < part.buckets.length; bucket++) addToBucket(sum, bucket, part.buckets[bucket] ?? 0);
  return sum;
}

export function boundMsOf(bucket: number): number {
  return FIRST_BOUND_MS * 2 ** (bucket / BUCKETS_PER_DOUBLING);
}

export function sumOf(counts: number[]): number {
  return counts.reduce((sum, count) => sum + count, 0);
}

export function tallyView(tally: Tally): CallTally {
  const { outcomes, requestBytes, responseBytes } = tally;
  const calls = sumOf(Object.values(outcomes));
  const errors = sumOf(CallOutcome.options.filter(isFailure).map((outcome) => outcomes[outcome] ?? 0));
  return { calls, errors, outcomes, requestBytes, responseBytes, latencyMs: latencyOf(tally) };
}

export function toMicrosecond(ms: number): number {
  return Math.round(ms * 1000) / 1000;
}

function addToBucket({ buckets }: Tally, bucket: number, count: number): void {
  while (buckets.length <= bucket) buckets.push(0);
  buckets[bucket] = (buckets[bucket] ?? 0) + count;
}

function latencyOf({ buckets, totalMs, maxMs }: Tally): CallTally["latencyMs"] {
  const sent = sumOf(buckets);
  if (sent === 0) return null;
  const percentile = (share: number): number => {
    let seen = 0;
    const bucket = buckets.findIndex((count) => {
      seen += count;
      return seen >= share * sent;
    });
    return toMicrosecond(Math.min(maxMs, boundMsOf(bucket)));
  };
  return {
    mean: toMicrosecond(totalMs / sent),
    p50: percentile(0.5),
    p95: percentile(0.95),
    p99: percentile(0.99),
    max: maxMs,
  };
}
