import { admin } from "../admin/scenario.ts";
import { chat } from "../chat/scenario.ts";
import type { Scenario } from "../harness/scenario.ts";
import { latency, remoteServers, smallCalls } from "./calls.ts";
import { interfaces } from "./interfaces.ts";
import { memoryAtRest, millionCalls, openStreams } from "./memory.ts";
import { largeArguments, largeResults, toolList } from "./payloads.ts";
import { scale } from "./scale.ts";
import { startUp } from "./start-up.ts";

function script(name: string): Scenario {
  return { name, isLong: true, command: ["tsx", `bench/${name}/main.ts`] };
}

export const scenarios: Scenario[] = [
  smallCalls,
  latency,
  largeResults,
  largeArguments,
  toolList,
  remoteServers,
  interfaces,
  chat,
  memoryAtRest,
  startUp,
  admin,
  scale,
  openStreams,
  millionCalls,
  ...["import", "cli", "call-log", "console", "replicas"].map(script),
  // It has packages of its own, which `npm start` installs.
  { name: "search", isLong: true, command: ["npm", "start", "--prefix", "bench/search", "--", "held-out"] },
];
