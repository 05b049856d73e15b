import { readFile } from "node:fs/promises";
import type { Postgres } from "../../test/support/postgres.ts";

export const METER_SETTINGS = ["shared_preload_libraries=pg_stat_statements", "max_connections=150"];

export interface DatabaseWork {
  seconds: number;
  /** `begin` and `commit` count too. */
  statements: number;
  cpuMs: number;
  connections: number;
}

/** What PostgreSQL does while `work` runs. It reads CPU time from `/proc`, so it needs Linux. */
export async function meterDatabase(postgres: Postgres, work: () => Promise<unknown>): Promise<DatabaseWork> {
  await postgres.query("create extension if not exists pg_stat_statements");
  await postgres.query("select pg_stat_statements_reset()");
  const before = await cpuMsByProcess(postgres);
  const start = performance.now();
  await work();
  const seconds = (performance.now() - start) / 1000;
  const after = await cpuMsByProcess(postgres);
  const [counts] = await postgres.query<{ statements: number; connections: number }>(`
    select (select coalesce(sum(calls), 0)::int from pg_stat_statements join pg_database on dbid = oid
            where datname <> current_database()) as statements,
           (select count(*)::int from pg_stat_activity where application_name like 'toolyard%') as connections`);
  if (!counts) throw new Error("PostgreSQL gave no counts");
  const cpuMs = [...after].reduce((sum, [pid, ms]) => sum + ms - (before.get(pid) ?? 0), 0);
  return { seconds, cpuMs, ...counts };
}

async function cpuMsByProcess(postgres: Postgres): Promise<Map<number, number>> {
  const times = new Map<number, number>();
  for (const { pid } of await postgres.query<{ pid: number }>("select pid from pg_stat_activity")) {
    const stat = await readFile(`/proc/${pid}/schedstat`, "utf8").catch(() => undefined);
    if (stat) times.set(pid, Number.parseInt(stat, 10) / 1e6);
  }
  return times;
}
