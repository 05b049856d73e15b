import type { ChatReply } from "../../src/domain/chat.ts";
import type { ProviderType } from "../../src/domain/provider.ts";
import { type Hub, startSimpleHub } from "../gateways/toolyard.ts";
import type { Scope } from "../harness/scope.ts";
import { stdioUpstream } from "../upstream/upstream.ts";
import { answerText, callRequest, startInstantModel } from "./instant-model.ts";

export const usualToolCount = 200;

export interface ChattingHub {
  hub: Hub;
  /** Runs a turn, fails unless its reply is right, and gives the conversation's id. */
  say(message: string, conversationId?: string): Promise<string>;
}

/** A hub whose one agent has `toolCount` tools and the instant model. */
export async function startChat(scope: Scope, type: ProviderType, toolCount: number): Promise<ChattingHub> {
  const baseUrl = await startInstantModel(scope, `tool_${toolCount - 1}`);
  const { hub, agent } = await startSimpleHub(scope, stdioUpstream(toolCount));
  const provider = await hub.api<{ id: string }>("POST", "/providers", { name: "instant", type, baseUrl });
  await hub.api("PUT", `/agents/${agent.id}`, { providerId: provider.id, modelName: "instant" });
  return {
    hub,
    async say(message, conversationId) {
      const reply = await hub.api<ChatReply | null>("POST", `/agents/${agent.id}/chat`, { message, conversationId });
      const succeeded = reply?.toolCalls.filter(({ isError }) => !isError).length;
      if (reply?.content !== answerText || succeeded !== (message === callRequest ? 1 : 0))
        throw new Error(`wrong reply: ${JSON.stringify(reply)}`);
      return reply.conversationId;
    },
  };
}
