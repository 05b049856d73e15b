import { ProviderType } from "../../src/domain/provider.ts";
import { loadTrial } from "../harness/load.ts";
import type { Comparison, Contender, Scenario } from "../harness/scenario.ts";
import { cpu, p99 } from "../scenarios/figures.ts";
import { startChat, usualToolCount } from "./chatting-hub.ts";
import { callRequest } from "./instant-model.ts";
import { longConversations } from "./long-conversations.ts";

const microsecondsPerRoundTrip = 5000;

function contender(type: ProviderType, message: string, toolCount: number): Contender {
  return {
    name: type,
    role: "subject",
    async prepare(scope, seconds) {
      const { hub, say } = await startChat(scope, type, toolCount);
      return loadTrial(async () => void (await say(message)), { atOnce: 1, seconds }, { cpu: hub.process });
    },
  };
}

/** The model takes no time, so the whole of a turn counts as the hub's, with saving its conversation. */
function turns(what: string, message: string, roundTrips: number, toolCount = usualToolCount): Comparison {
  const limit = microsecondsPerRoundTrip * roundTrips * (toolCount / usualToolCount);
  return {
    title: `a chat turn of ${what}, with ${toolCount} tools bound`,
    contenders: ProviderType.options.map((type) => contender(type, message, toolCount)),
    figures: [{ key: "p50", label: "median µs", target: { limit } }, p99, cpu],
  };
}

export const chat: Scenario = {
  name: "chat",
  comparisons: [
    turns("one model round trip", "Hello", 1),
    turns("two round trips and a tool call", callRequest, 2),
    turns("one model round trip", "Hello", 1, 10 * usualToolCount),
    ...ProviderType.options.map(longConversations),
  ],
};
