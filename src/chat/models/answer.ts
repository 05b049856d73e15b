import type { ProviderNotes, Reasoning } from "../../domain/history.ts";
import type { ModelAnswer } from "./model.ts";
import type { SdkStream } from "./sdk.ts";

const FINISH_REASONS: Record<string, ModelAnswer["finishReason"]> = {
  length: "length",
  "content-filter": "content_filter",
};

/** Reads a model's stream. It throws unless the stream is whole, so that no call of a broken one runs. */
export async function readAnswer(stream: SdkStream, onText: (text: string) => void): Promise<ModelAnswer> {
  const calls: ModelAnswer["calls"] = [];
  const reasoning: Reasoning[] = [];
  let text = "";
  let answer: ModelAnswer | undefined;
  for await (const part of stream) {
    const notes = "providerMetadata" in part ? (part.providerMetadata as ProviderNotes | undefined) : undefined;
    const thought = reasoning.at(-1);
    if (part.type === "error") throw part.error;
    if (part.type === "text-delta" && part.delta !== "") {
      text += part.delta;
      onText(part.delta);
    } else if (part.type === "reasoning-start") {
      reasoning.push({ text: "", notes });
    } else if (part.type === "reasoning-delta" && thought) {
      thought.text += part.delta;
      thought.notes = notes ?? thought.notes;
    } else if (part.type === "tool-call") {
      calls.push({ id: part.toolCallId, calledAs: part.toolName, arguments: part.input, notes });
    } else if (part.type === "finish") {
      const inputTokens = part.usage.inputTokens.total ?? 0;
      const outputTokens = part.usage.outputTokens.total ?? 0;
      const usage = { inputTokens, outputTokens, totalTokens: inputTokens + outputTokens };
      answer = { text, reasoning, calls, usage, finishReason: FINISH_REASONS[part.finishReason.unified] ?? "stop" };
    }
  }
  if (!answer) throw new Error("The stream ended before the answer did.");
  return answer;
}
