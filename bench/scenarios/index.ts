import { chat } from "../chat/scenario.ts";
import type { Scenario } from "../harness/scenario.ts";
import { latency, remoteServers, smallCalls } from "./calls.ts";
import { interfaces } from "./interfaces.ts";
import { memoryAtRest, millionCalls, openStreams } from "./memory.ts";
import { largeArguments, largeResults, toolList } from "./payloads.ts";
import { scale } from "./scale.ts";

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
  scale,
  openStreams,
  millionCalls,
];
