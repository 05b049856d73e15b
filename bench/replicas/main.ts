// What a small call costs on PostgreSQL and on SQLite, and what replicas ask of the database.
import { setTimeout as sleep } from "node:timers/promises";
import { Line } from "../../src/store/postgres/line.ts";
import { Membership, REPLICA_NAME_PREFIX } from "../../src/store/postgres/membership.ts";
import { Postgres } from "../../test/support/postgres.ts";
import { applyLoad, loadTrial, type Operation } from "../harness/load.ts";
import { freePort } from "../harness/process.ts";
import type { Readings } from "../harness/scenario.ts";
import { Scope } from "../harness/scope.ts";
import { percentile } from "../harness/statistics.ts";
import { METER_SETTINGS, meterDatabase } from "./database-meter.ts";
import { type RunningHub, setUp, startHub } from "./hubs.ts";

const ROUNDS = 7;
const LOAD = { atOnce: 32, seconds: 1 };
const METERED_SECONDS = 5;
const CHANGES = 50;

/** The first hub takes the calls, and the second, if any, runs them. */
type Route = [name: string, call: Operation, taker: RunningHub, runner?: RunningHub];

const round = (value: number): number => Number(value.toPrecision(3));

/** The routes take turns, so that a busy moment of the machine falls on all alike. */
async function compareCalls(routes: Route[]): Promise<void> {
  const trials = [];
  for (const [name, call, taker, runner] of routes) {
    const processes = { cpu: taker.process, ...(runner && { cpuOfHome: runner.process }) };
    const aloneUs = percentile(await applyLoad(call, { atOnce: 1, seconds: 1 }), 50);
    trials.push({ name, aloneUs, trial: await loadTrial(call, LOAD, processes), runs: [] as Readings[] });
  }
  for (let turn = 0; turn < ROUNDS; turn++) for (const { trial, runs } of trials) runs.push(await trial.run());
  const rows = trials.map(({ name, aloneUs, runs }) => {
    const figure = (key: string, rank = 50): number => {
      const values = runs.map((run) => Number(run[key] ?? 0));
      return round(percentile(values, rank));
    };
    const cpu = {
      "CPU µs": figure("cpu"),
      range: `${figure("cpu", 1)}–${figure("cpu", 99)}`,
      "on the home": figure("cpuOfHome"),
    };
    return { name, ...cpu, "calls/s": figure("perSecond"), "one at a time, µs": round(aloneUs) };
  });
  console.table(rows);
}

/** `work` gives the number of things that it has done. */
async function meter(postgres: Postgres, name: string, unit: string, work: () => Promise<number>): Promise<object> {
  let count = 0;
  const { seconds, statements, cpuMs, connections } = await meterDatabase(postgres, async () => {
    count = await work();
  });
  const each = { per: unit, count, statements: round(statements / count), "CPU ms": round(cpuMs / count) };
  return { name, ...each, "statements/s": round(statements / seconds), connections };
}

async function rest(): Promise<number> {
  await sleep(METERED_SECONDS * 1000);
  return METERED_SECONDS;
}

async function measureHubs(scope: Scope, postgres: Postgres, url: string): Promise<object[]> {
  // Two processes of one kind can differ by a tenth or more, so there are three of each.
  const routes: Route[] = [];
  for (let count = 0; count < 3; count++) {
    const alone = await startHub(scope);
    routes.push(["SQLite", await alone.caller(await setUp(alone), "stateful"), alone]);
  }
  const [home, other, third] = [await startHub(scope, url), await startHub(scope, url), await startHub(scope, url)];
  const key = await setUp(home);
  const [local, forwarded] = [await other.caller(key, "stateless"), await other.caller(key, "stateful")];
  await compareCalls([
    ...routes,
    ["PostgreSQL, on the home", await home.caller(key, "stateful"), home],
    ["PostgreSQL, stateless", local, other],
    ["PostgreSQL, stateless", await third.caller(key, "stateless"), third],
  ]);
  await compareCalls([["PostgreSQL, forwarded", forwarded, other, home]]);

  const calls = (call: Operation, atOnce: number) => async () =>
    (await applyLoad(call, { atOnce, seconds: METERED_SECONDS })).length;
  const changes = async (): Promise<number> => {
    for (let count = 0; count < CHANGES; count++) await other.api("PUT", "/agents/1", { description: `${count}` });
    return CHANGES;
  };
  return [
    await meter(postgres, "not forwarded, 32 at once", "call", calls(local, 32)),
    await meter(postgres, "forwarded, 32 at once", "call", calls(forwarded, 32)),
    await meter(postgres, "forwarded, one at a time", "call", calls(forwarded, 1)),
    await meter(postgres, "3 replicas take changes", "change", changes),
  ];
}

/** A replica at rest is, to the database, its lasting connection and nothing else. */
async function measureRest(scope: Scope, postgres: Postgres, url: string, replicas: number): Promise<object> {
  for (let id = 0; id < replicas; id++) {
    const line = new Line(url, `${REPLICA_NAME_PREFIX}resting ${id}`, console);
    const membership = new Membership(line, `resting ${id}`);
    scope.defer(() => line.close());
    scope.defer(() => membership.close());
    await line.open();
    await membership.join();
  }
  return meter(postgres, `${replicas} replicas at rest`, "second", rest);
}

const root = new Scope();
process.on("SIGINT", () => void root.close());
await root.within(async (scope) => {
  const postgres = await Postgres.start(await freePort(), METER_SETTINGS);
  scope.defer(() => postgres.dispose());
  const url = await postgres.createDatabase();
  const rows = await scope.within((inner) => measureHubs(inner, postgres, url));
  for (const replicas of [10, 100])
    rows.push(await scope.within((inner) => measureRest(inner, postgres, url, replicas)));
  console.table(rows);
});
