import type { ChatReply } from "../../src/domain/chat.ts";
import { ProviderType } from "../../src/domain/provider.ts";
import { startSimpleHub } from "../gateways/toolyard.ts";
import { loadTrial } from "../harness/load.ts";
import type { Comparison, Contender, Scenario } from "../harness/scenario.ts";
import { cpu, p99 } from "../scenarios/figures.ts";
import { stdioUpstream } from "../upstream/upstream.ts";
import { answerText, callRequest, startInstantModel } from "./instant-model.ts";

const usualToolCount = 200;
const microsecondsPerRoundTrip = 5000;

function contender(type: ProviderType, message: string, callCount: number, toolCount: number): Contender {
  return {
    name: type,
    role: "subject",
    async prepare(scope, seconds) {
      const baseUrl = await startInstantModel(scope, `tool_${toolCount - 1}`);
      const { hub, agent } = await startSimpleHub(scope, stdioUpstream(toolCount));
      const provider = await hub.api<{ id: string }>("POST", "/providers", { name: "instant", type, baseUrl });
      await hub.api("PUT", `/agents/${agent.id}`, { providerId: provider.id, modelName: "instant" });
      const turn = async (): Promise<void> => {
        const reply = await hub.api<ChatReply | null>("POST", `/agents/${agent.id}/chat`, { message });
        const succeeded = reply?.toolCalls.filter(({ isError }) => !isError).length;
        if (reply?.content !== answerText || succeeded !== callCount)
          throw new Error(`wrong reply: ${JSON.stringify(reply)}`);
      };
      return loadTrial(turn, { atOnce: 1, seconds }, { cpu: hub.process });
    },
  };
}

/** The model takes no time, so the whole of a turn counts as the hub's, with saving its conversation. */
function turns(what: string, message: string, callCount: number, toolCount = usualToolCount): Comparison {
  const limit = microsecondsPerRoundTrip * (callCount + 1) * (toolCount / usualToolCount);
  return {
    title: `a chat turn of ${what}, with ${toolCount} tools bound`,
    contenders: ProviderType.options.map((type) => contender(type, message, callCount, toolCount)),
    figures: [{ key: "p50", label: "median µs", target: { limit } }, p99, cpu],
  };
}

export const chat: Scenario = {
  name: "chat",
  comparisons: [
    turns("one model round trip", "Hello", 0),
    turns("two round trips and a tool call", callRequest, 1),
    turns("one model round trip", "Hello", 0, 10 * usualToolCount),
  ],
};
