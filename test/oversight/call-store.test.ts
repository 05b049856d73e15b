import fc from "fast-check";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import type { CallView } from "../../src/domain/call-log.ts";
import { CallLog } from "../../src/oversight/call-log/call-log.ts";
import type { Database } from "../../src/store/database.ts";
import { recordOf, SILENT, scratchDatabase } from "./support.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const PAYLOAD = { arguments: { text: "{}", isCut: false }, result: { text: "{}", isCut: false } };

async function openLog(database: Database, calls = 1_000_000) {
  const log = CallLog.open(database, { days: 30, calls }, SILENT);
  await log.prune();
  onTestFinished(() => log.close());
  return log;
}

async function allPages(log: CallLog, query: object, limit = 1000) {
  const calls: CallView[] = [];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page = await log.page({ ...query, limit, cursor });
    calls.push(...page.calls);
    cursor = page.nextCursor;
  }
  return calls;
}

test("paging through what two replicas wrote gives each matching call once, newest first", async () => {
  const database = await scratchDatabase();
  const logs = [await openLog(database), await openLog(database)] as const;
  const labels = {
    agentId: fc.constantFrom("1", "2", "12"),
    tool: fc.constantFrom("a", "A", "a%", "工具"),
    outcome: fc.constantFrom("ok" as const, "failed" as const),
  };
  const calls = fc.record({ ...labels, requestBytes: fc.nat(), durationMs: fc.nat(10_000), viaCallTool: fc.boolean() });
  const steps = fc.tuple(calls, fc.constantFrom(...logs), fc.constantFrom(0, 0, 1, 7));
  const start = Date.now() - 60_000;
  let time = start;
  const written = fc.sample(steps, { seed: 1, numRuns: 5000 }).map(([fields, { writer }, gap], index) => {
    // The clock is set back now and then.
    time += index % 1700 === 1699 ? -500 : gap;
    const record = recordOf(fields);
    writer.add(record, time);
    return record.view(writer.lastCallId, time);
  });
  await logs[1].writer.save(true);
  expect(new Set(written.map(({ id }) => id)).size).toBe(written.length);
  written.sort((a, b) => b.time.localeCompare(a.time) || Number(b.id) - Number(a.id));

  const moment = fc.nat(10_000).map((ms) => new Date(start + ms).toISOString());
  const queries = fc.record({ ...labels, from: moment, to: moment }, { requiredKeys: [] });
  await fc.assert(
    fc.asyncProperty(queries, fc.integer({ min: 150, max: 1000 }), async (query, limit) => {
      const { from = "", to = "9", ...filter } = query;
      const matches = (call: any) => Object.entries(filter).every(([key, value]) => call[key] === value);
      const expected = written.filter((call) => call.time >= from && call.time < to && matches(call));
      expect(await allPages(logs[0], query, limit)).toEqual(expected);
    }),
    { seed: 2, numRuns: 25 },
  );

  const { total, byAgent } = await logs[0].totals({});
  expect(total).toMatchObject({ calls: 5000, errors: written.filter(({ outcome }) => outcome === "failed").length });
  expect(byAgent.find(({ agentId }) => agentId === "12")?.calls).toBe(
    written.filter(({ agentId }) => agentId === "12").length,
  );
  const p95 = written.map(({ durationMs }) => durationMs).sort((a, b) => a - b)[4749]!;
  expect(total.latencyMs?.p95).toBeGreaterThanOrEqual(p95);
  expect(total.latencyMs?.p95).toBeLessThan(p95 * 1.2);
});

test("the log is bounded by age and by rows", async () => {
  const database = await scratchDatabase();
  const log = await openLog(database, 2000);
  log.writer.add(recordOf(), Date.now() - 31 * DAY_MS, PAYLOAD);
  const old = log.writer.lastCallId;
  expect((await log.details(old)).payload).toEqual(PAYLOAD);
  await log.writer.save(true);
  await log.prune();
  await expect(log.details(old)).rejects.toThrow("no call");
  expect((await log.totals({ from: "2000-01-01T00:00:00Z" })).total.calls).toBe(0);

  for (let index = 0; index < 11_000; index++)
    log.writer.add(recordOf({ requestBytes: index }), Date.now() + index, PAYLOAD);
  await log.writer.save(true);
  await log.prune();
  const kept = await allPages(log, {});
  expect([kept.length, kept.at(-1)?.requestBytes]).toEqual([2000, 9000]);
  const { rows } = await sql`select count(*) as payloads from call_payloads`.execute(database.read());
  expect(rows).toEqual([{ payloads: 10_000 }]);
});

test("while the store is down the newest calls are held, and the loss is counted and outlasts the hub", async () => {
  const database = await scratchDatabase();
  const log = await openLog(database);
  await sql`pragma query_only = on`.execute(database.read());
  const time = Date.now();
  for (let index = 0; index < 205_000; index++)
    log.writer.add(recordOf({ agentId: index < 204_000 ? "1" : "2" }), time);
  expect(await log.page({ limit: 1 })).toEqual({ calls: [], nextCursor: null, lostCalls: 5000 });

  await sql`pragma query_only = off`.execute(database.read());
  await log.close();
  const next = await openLog(database);
  expect((await next.page({ limit: 1 })).lostCalls).toBe(5000);
  expect(await allPages(next, { agentId: "2" })).toHaveLength(1000);
  expect((await next.totals({})).total.calls).toBe(205_000);
});
