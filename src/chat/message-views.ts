import type { MessageView, StartedToolCall, ToolCallView } from "../domain/chat.ts";
import { type HistoryEvent, type ModelCall, resultsIn, type ToolResult } from "../domain/history.ts";

const ROLES = { model: "assistant", hub: "assistant", failure: "error" } as const;

export function messageViews(history: readonly HistoryEvent[]): MessageView[] {
  const resultOf = resultsIn(history);
  return history.flatMap((event): MessageView[] => {
    const { time } = event;
    if (event.kind === "result") return [];
    if (event.kind === "user") {
      const content = event.parts.filter((part) => typeof part === "string").join("\n");
      return [{ role: "user", content, toolCalls: [], time }];
    }
    const calls = event.kind === "model" ? event.calls : [];
    const toolCalls = calls.map((call) => toolCallView(call, resultOf(call.id)));
    return [{ role: ROLES[event.kind], content: event.text, toolCalls, time }];
  });
}

export function startedToolCall({ notes: _, ...call }: ModelCall): StartedToolCall {
  return call;
}

export function toolCallView(call: ModelCall, { text, isError, durationMs }: ToolResult): ToolCallView {
  return { ...startedToolCall(call), result: text, isError, durationMs };
}
