import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Revision } from "../clients/client.ts";
import type { Gateway } from "../gateways/gateway.ts";
import { relay } from "../gateways/relay.ts";
import { toolyard } from "../gateways/toolyard.ts";
import { applyLoad } from "../harness/load.ts";
import { megabyte, residentBytes } from "../harness/memory.ts";
import type { MeasuredProcess } from "../harness/process.ts";
import type { Contender, Readings, Scenario, Trial } from "../harness/scenario.ts";
import type { Scope } from "../harness/scope.ts";
import { stdioUpstream } from "../upstream/upstream.ts";
import { eachGateway, revisions } from "./contenders.ts";
import { timesBestPeer } from "./figures.ts";
import { smallCall, toolList } from "./operations.ts";

/** Memory that a process has once taken says nothing of the next run, so each run starts its own. */
function eachGatewayAfresh(
  measure: (gateway: Gateway, scope: Scope) => Promise<Readings>,
  gateways?: Gateway[],
): Contender[] {
  return eachGateway(
    async (gateway, parent) => ({ run: () => parent.within((scope) => measure(gateway, scope)) }),
    gateways,
  );
}

async function settledMemory(gateway: MeasuredProcess): Promise<{ live: number; resident: number }> {
  const live = await gateway.collectGarbage();
  // V8 hands freed pages back on another thread.
  await sleep(500);
  return { live, resident: await residentBytes(gateway) };
}

const shortRestSeconds = 20;
/** V8 gives memory back when it takes a process for idle, which may be as much as 100 s after its last work. */
const longRestSeconds = 120;

/** The gateways rest side by side, each from its own last call. */
async function putToRest(gateway: Gateway, scope: Scope): Promise<Trial> {
  const { connect, toolPrefix, process } = await gateway.start(scope, stdioUpstream());
  const client = await connect("2025-11-25");
  await toolList(client, toolPrefix)(0);
  await smallCall(client, toolPrefix)(0);
  const residentAfter = async (seconds: number): Promise<number> => {
    await sleep(seconds * 1000);
    return (await residentBytes(process)) / megabyte;
  };
  const readings = Promise.all([residentAfter(shortRestSeconds), residentAfter(longRestSeconds)]);
  // A failure is reported when the run asks for the readings.
  readings.catch(() => {});
  return { run: () => readings.then(([early, resident]) => ({ early, resident })) };
}

export const memoryAtRest: Scenario = {
  name: "memory",
  comparisons: [
    {
      title: "at rest after one list and one call, with any helper process",
      runsOnce: true,
      contenders: eachGateway(putToRest),
      figures: [
        { key: "early", label: `MB after ${shortRestSeconds} s` },
        timesBestPeer(1, { key: "resident", label: `MB after ${longRestSeconds} s` }),
      ],
    },
  ],
};

async function measureStreams(gateway: Gateway, scope: Scope, revision: Revision): Promise<Readings> {
  const count = 10_000;
  const { openStream, process } = await gateway.start(scope, stdioUpstream());
  const streams: IncomingMessage[] = [await openStream(revision)];
  const before = await settledMemory(process);
  const openOne = async (): Promise<void> => {
    streams.push(await openStream(revision));
  };
  await applyLoad(openOne, { atOnce: 16, count, seconds: 120 });
  const after = await settledMemory(process);

  const added = streams.filter((stream) => !stream.destroyed).length - 1;
  if (added < count) throw new Error(`only ${added} of ${count} streams are open`);
  return {
    resident: (after.resident - before.resident) / count / 1024,
    live: (after.live - before.live) / count / 1024,
  };
}

export const openStreams: Scenario = {
  name: "open-streams",
  isLong: true,
  comparisons: revisions.map((revision) => ({
    title: `10,000 ${revision} clients that wait for notifications`,
    contenders: eachGatewayAfresh((gateway, scope) => measureStreams(gateway, scope, revision)),
    figures: [
      { key: "resident", label: "resident KB each", target: { limit: 30 } },
      { key: "live", label: "live heap KB each" },
    ],
  })),
};

async function measureGrowth(gateway: Gateway, scope: Scope): Promise<Readings> {
  const { connect, toolPrefix, process } = await gateway.start(scope, stdioUpstream());
  const call = smallCall(await connect("2025-11-25"), toolPrefix);
  const memoryAfter = async (count: number): ReturnType<typeof settledMemory> => {
    const { length } = await applyLoad(call, { atOnce: 32, count, seconds: 600 });
    if (length < count) throw new Error(`only ${length} of ${count} calls were made in time`);
    return settledMemory(process);
  };
  const warm = await memoryAfter(200_000);
  const end = await memoryAfter(1_000_000);
  return {
    warm: warm.resident / megabyte,
    end: end.resident / megabyte,
    growth: (end.resident / warm.resident - 1) * 100,
    liveGrowth: (end.live - warm.live) / megabyte,
  };
}

export const millionCalls: Scenario = {
  name: "million-calls",
  isLong: true,
  comparisons: [
    {
      title: "one run after 200,000 calls of warm-up, without the peers",
      runsOnce: true,
      contenders: eachGatewayAfresh(measureGrowth, [toolyard, relay]),
      figures: [
        { key: "warm", label: "warm MB" },
        { key: "end", label: "final MB" },
        { key: "growth", label: "growth %", target: { limit: 10 } },
        { key: "liveGrowth", label: "live heap growth MB" },
      ],
    },
  ],
};
