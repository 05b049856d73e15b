// Fills a call log with a million calls, then times its queries and its pruning.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CallQuery } from "../../src/domain/call-log.ts";
import { CallLog } from "../../src/oversight/call-log/call-log.ts";
import { HOUR_MS } from "../../src/oversight/call-log/rollup.ts";
import { Database } from "../../src/store/database.ts";
import { openSqlite } from "../../src/store/sqlite.ts";
import { Vault } from "../../src/store/vault.ts";
import { median } from "../harness/statistics.ts";
import { fill, TRAFFIC } from "./traffic.ts";

const CALLS = Number(process.argv[2] ?? 1_000_000);
const RUNS = 9;

interface Timing {
  ms: number;
  cpuMs: number;
  /** The longest that a call would have waited for its turn. */
  longestPauseMs: number;
}

async function timed(work: () => Promise<unknown>): Promise<Timing> {
  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  let [lastTurn, longestPauseMs] = [start, 0];
  const noteTurn = (): void => {
    longestPauseMs = Math.max(longestPauseMs, performance.now() - lastTurn);
    lastTurn = performance.now();
  };
  let turn = setImmediate(function again() {
    noteTurn();
    turn = setImmediate(again);
  });
  await work();
  clearImmediate(turn);
  noteTurn();
  const { user, system } = process.cpuUsage(cpuStart);
  return { ms: performance.now() - start, cpuMs: (user + system) / 1000, longestPauseMs };
}

async function report(title: string, work: () => Promise<unknown>, runs = RUNS): Promise<void> {
  const timings: Timing[] = [];
  while (timings.length < runs) timings.push(await timed(work));
  const usual = (key: keyof Timing): string => median(timings.map((timing) => timing[key])).toFixed(1);
  console.log(
    `${title.padEnd(48)} ${usual("ms")} ms, CPU ${usual("cpuMs")} ms, longest pause ${usual("longestPauseMs")} ms`,
  );
}

const folder = mkdtempSync(join(tmpdir(), "toolyard-bench-"));
const database = await Database.open(openSqlite(folder), () => new Vault("the key of a database that is thrown away"));
try {
  const log = CallLog.open(database, { days: 30, calls: CALLS }, console);
  console.log(`${CALLS} calls over a day, by ${TRAFFIC.agents} agents to ${TRAFFIC.tools} tools. Medians of ${RUNS}.`);
  await fill(log, CALLS, Date.now() - 24 * HOUR_MS, 24 * HOUR_MS);
  console.log(`Size on disk: ${(statSync(join(folder, "toolyard.db")).size / 1e6).toFixed(0)} MB`);

  const pages = {
    "no filter": {},
    "one agent and tool": { agentId: "3", tool: "server3__tool_43" },
    "a rare outcome": { outcome: "denied" },
    "half a day back": { to: new Date(Date.now() - 12 * HOUR_MS).toISOString() },
    "a tool that was never called": { tool: "other" },
    "no match, though every batch has each name": { agentId: "1", keyId: "2" },
  };
  for (const [title, query] of Object.entries(pages))
    await report(`Page: ${title}`, () => log.page(CallQuery.parse(query)));
  await report("The day's totals", () => log.totals({}));
  await report("The day's totals of one agent", () => log.totals({ agentId: "3" }));

  const { cpuMs } = await timed(() => fill(log, CALLS, Date.now(), (CALLS / 25_000) * 1000));
  console.log(`Storing, at 25,000 calls a second: ${((cpuMs * 1000) / CALLS).toFixed(2)} µs of CPU a call`);
  await report(`Pruning ${CALLS} calls`, () => log.prune(), 1);
  await log.close();
} finally {
  await database.close();
  rmSync(folder, { recursive: true });
}
