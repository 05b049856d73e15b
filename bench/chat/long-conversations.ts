import type { ProviderType } from "../../src/domain/provider.ts";
import { costOf } from "../harness/cost.ts";
import { megabyte, residentBytes } from "../harness/memory.ts";
import type { Comparison, Contender, Role } from "../harness/scenario.ts";
import { startChat, usualToolCount } from "./chatting-hub.ts";
import { callRequest, resultBytes } from "./instant-model.ts";

const usualTurns = 50;
const longTurns = 10 * usualTurns;
/** Each turn makes its conversation longer, so half of these come before the stated length and half after it. */
const measuredTurns = 20;

function afterTurns(type: ProviderType, earlierTurns: number, role: Role): Contender {
  return {
    name: `${earlierTurns} earlier turns`,
    role,
    async prepare(scope) {
      const { hub, say } = await startChat(scope, type, usualToolCount);
      const talk = async (turns: number, conversationId: string): Promise<void> => {
        for (let turn = 0; turn < turns; turn++) await say(callRequest, conversationId);
      };
      // Both hubs run the same number of turns, so that they are equally warm.
      const conversations: string[] = [];
      while (conversations.length < longTurns / earlierTurns) conversations.push(await say(callRequest));
      for (const id of conversations) await talk(earlierTurns - measuredTurns / 2, id);
      return {
        gateway: hub.process,
        async run() {
          const { cpuMs, wallMs } = await costOf(hub.process, async () => {
            for (const id of conversations) await talk(measuredTurns, id);
          });
          const turns = conversations.length * measuredTurns;
          return {
            wallMs: wallMs / turns,
            cpuMs: cpuMs / turns,
            resident: (await residentBytes(hub.process)) / megabyte,
            kept: (await hub.process.collectGarbage()) / megabyte,
          };
        },
      };
    },
  };
}

/** Every request repeats the whole conversation, so a turn's work may grow in step with that. No turn leaves memory behind. */
export function longConversations(type: ProviderType): Comparison {
  return {
    title: `a turn with a ${resultBytes}-byte tool result, after many like it (${type})`,
    runsOnce: true,
    contenders: [afterTurns(type, usualTurns, "baseline"), afterTurns(type, longTurns, "subject")],
    figures: [
      { key: "wallMs", label: "mean ms" },
      { key: "cpuMs", label: "CPU ms", target: { timesBaseline: longTurns / usualTurns } },
      { key: "resident", label: "resident MB" },
      { key: "kept", label: "heap kept MB", target: { timesBaseline: 1.1 } },
    ],
  };
}
