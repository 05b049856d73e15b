import type { ChatEvent, MessageView, StartedToolCall, ToolCallView } from "../../src/domain/chat.ts";

type Progress = Extract<ChatEvent, { type: "tool_progress" }>;

/** It has a result once it has ended. */
export type ChatCall = StartedToolCall & Partial<ToolCallView> & { progress?: Progress };

export interface Message extends Pick<MessageView, "role" | "content"> {
  toolCalls: ChatCall[];
}

/** The messages after one more event of a turn. Each step of the model is a message: its text, then its calls. */
export function withEvent(messages: Message[], event: ChatEvent): Message[] {
  const last = messages.at(-1);
  const step = last?.role === "assistant" ? last : undefined;
  const withStep = (content: string, toolCalls: ChatCall[]): Message[] => [
    ...messages,
    { role: "assistant", content, toolCalls },
  ];

  switch (event.type) {
    case "text":
      return step?.toolCalls.length === 0
        ? messages.with(-1, { ...step, content: step.content + event.text })
        : withStep(event.text, []);
    case "tool_start":
      return step ? messages.with(-1, { ...step, toolCalls: [...step.toolCalls, event] }) : withStep("", [event]);
    case "tool_progress":
      return withCall(messages, event.id, { progress: event });
    case "tool_end":
      return withCall(messages, event.id, event);
    case "error":
      return [...messages, { role: "error", content: event.msg, toolCalls: [] }];
    default:
      return messages;
  }
}

function withCall(messages: Message[], id: string, news: Partial<ChatCall>): Message[] {
  return messages.map((message) => ({
    ...message,
    toolCalls: message.toolCalls.map((call) => (call.id === id ? { ...call, ...news } : call)),
  }));
}
