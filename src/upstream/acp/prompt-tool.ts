import type { ContentBlock, SessionUpdate, StopReason } from "@agentclientprotocol/sdk";
import { MAX_SERVER_MESSAGE_BYTES } from "../../domain/limits.ts";
import { errorResult } from "../../protocol/call.ts";
import { encodeFields, type Fields } from "../../protocol/raw-json.ts";
import { diagnoses } from "../diagnoses.ts";

const STOPPED_EARLY: Partial<Record<StopReason, string>> = {
  max_tokens: "The agent reached its token limit before it had finished.",
  max_turn_requests: "The agent reached its limit of model requests before it had finished.",
  refusal: "The agent refused to go on.",
  cancelled: "The agent's turn was cancelled.",
};

export function promptTool(agentName: string | undefined): object {
  return {
    name: "prompt",
    description: `Give a task to ${agentName ? `the agent ${agentName}` : "another agent"}, and get its answer. It remembers nothing of earlier prompts.`,
    inputSchema: {
      type: "object",
      properties: { prompt: { type: "string", description: "The task, with all that the agent needs to know." } },
      required: ["prompt"],
    },
  };
}

/** Gathers what an agent says in one turn into a tool's result. ACP's content blocks are MCP's. */
export class Answer {
  private content: ContentBlock[] = [];
  private size = 0;

  /** Gives a line that tells what the agent is doing, if the update does. */
  take(update: SessionUpdate): string | undefined {
    if (update.sessionUpdate === "tool_call") return update.title;
    if (update.sessionUpdate !== "agent_message_chunk") return undefined;
    const { content } = update;
    const last = this.content.at(-1);
    this.size += JSON.stringify(content).length;
    if (this.size > MAX_SERVER_MESSAGE_BYTES) this.content = [];
    else if (content.type === "text" && last?.type === "text") last.text += content.text;
    else this.content.push(withoutNulls(content));
    return content.type === "text" ? content.text : undefined;
  }

  result(stopReason: StopReason): Fields {
    if (this.size > MAX_SERVER_MESSAGE_BYTES) return errorResult(diagnoses.tooLarge());
    const text = STOPPED_EARLY[stopReason];
    return encodeFields(
      text ? { content: [...this.content, { type: "text", text }], isError: true } : { content: this.content },
    );
  }
}

/** ACP writes an absent field as null, which MCP clients refuse. */
function withoutNulls(block: ContentBlock): ContentBlock {
  return JSON.parse(JSON.stringify(block, (_key, value) => value ?? undefined));
}
