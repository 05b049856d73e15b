import { randomUUID } from "node:crypto";
import type { TurnEvent, TurnResult } from "../../chat/turn-request.ts";
import type { FinishReason, Usage } from "../../domain/chat.ts";
import { encode } from "../../protocol/raw-json.ts";
import type { TurnStream } from "../turn-response.ts";

const FINISH_REASONS: Record<FinishReason, string> = {
  stop: "stop",
  return_direct: "stop",
  max_iterations: "length",
  length: "length",
  content_filter: "content_filter",
};

export function completionOf(model: string, { content, usage, finishReason }: TurnResult): object {
  const message = { role: "assistant", content, refusal: null };
  const choices = [{ index: 0, message, logprobs: null, finish_reason: FINISH_REASONS[finishReason] }];
  return { ...headOf("chat.completion", model), choices, usage: usageOf(usage) };
}

/** A turn as OpenAI's chunks. The agent's tool calls are left out, since a client would take them for its own to run. */
export class CompletionChunks {
  private readonly head: object;
  private hasBegun = false;
  /** What parts the next text from that of an earlier step. */
  private gap = "";

  constructor(
    private readonly stream: TurnStream,
    model: string,
    private readonly includesUsage: boolean,
  ) {
    this.head = { ...headOf("chat.completion.chunk", model), usage: includesUsage ? null : undefined };
  }

  add(event: TurnEvent): void {
    if (event.type === "tool_start" && this.hasBegun) this.gap = "\n\n";
    if (event.type !== "text") return;
    this.sendDelta({ content: this.gap + event.text });
    this.gap = "";
  }

  finish({ finishReason, usage }: TurnResult): void {
    this.sendDelta({}, FINISH_REASONS[finishReason]);
    if (this.includesUsage) this.stream.sendData(encode({ ...this.head, choices: [], usage: usageOf(usage) }));
    this.stream.sendData("[DONE]");
    this.stream.end();
  }

  private sendDelta(delta: object, finishReason: string | null = null): void {
    if (!this.hasBegun) {
      this.hasBegun = true;
      this.sendDelta({ role: "assistant", content: "" });
    }
    const choices = [{ index: 0, delta, logprobs: null, finish_reason: finishReason }];
    this.stream.sendData(encode({ ...this.head, choices }));
  }
}

function headOf(object: string, model: string): object {
  return { id: `chatcmpl-${randomUUID()}`, object, created: Math.floor(Date.now() / 1000), model };
}

function usageOf({ inputTokens, outputTokens, totalTokens }: Usage): object {
  return { prompt_tokens: inputTokens, completion_tokens: outputTokens, total_tokens: totalTokens };
}
