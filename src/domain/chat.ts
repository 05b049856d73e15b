import * as z from "zod";
import { clearable, Id, Time, wholeNumber } from "./schema.ts";

export const ChatRequest = z.strictObject({
  message: z.string().regex(/\S/, "must not be empty"),
  conversationId: clearable(Id).optional(),
});

export const Usage = z.object({ inputTokens: z.int(), outputTokens: z.int(), totalTokens: z.int() });

export const StartedToolCall = z.object({
  /** Unique in its conversation. */
  id: z.string(),
  /** The name that the tool is bound by, such as `filesystem__read_file`. */
  name: z.string(),
  /** The name that the model used, such as `read_file`. */
  calledAs: z.string(),
  /** The text that the model wrote, so a large integer keeps its digits. If it is not JSON, the call fails. */
  arguments: z.string(),
});

export const ToolCallView = StartedToolCall.extend({
  /** The text that the model was given. */
  result: z.string(),
  isError: z.boolean(),
  durationMs: z.int(),
});

export const FinishReason = z.enum(["stop", "return_direct", "max_iterations", "length", "content_filter"]);

export const ChatReply = z.object({
  conversationId: Id,
  /** The answer, without what the model said between its tool calls. */
  content: z.string(),
  toolCalls: z.array(ToolCallView),
  usage: Usage,
  finishReason: FinishReason,
});

/** The data of a server-sent event, whose name is its `type`. A stream ends in `done` or `error`. */
export const ChatEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("start"), conversationId: Id }),
  z.object({ type: z.literal("text"), text: z.string() }),
  StartedToolCall.extend({ type: z.literal("tool_start") }),
  z.object({
    type: z.literal("tool_progress"),
    id: z.string(),
    progress: z.number(),
    total: z.number().optional(),
    message: z.string().optional(),
  }),
  ToolCallView.extend({ type: z.literal("tool_end") }),
  ChatReply.extend({ type: z.literal("done") }),
  z.object({ type: z.literal("error"), code: z.int(), msg: z.string(), conversationId: Id }),
]);

/** Newest first. For the next page, give the last id of this one as `before`. */
export const ConversationQuery = z.strictObject({
  agentId: Id.optional(),
  before: Id.max(9, "must be the id of a conversation").optional(),
  limit: z.coerce.number<string>().pipe(wholeNumber(1, 500)).default(100),
});

export const ConversationSummary = z.object({
  id: Id,
  agentId: Id,
  /** The start of the first message. */
  title: z.string(),
  createTime: Time,
  updateTime: Time,
});

export const MessageView = z.object({
  /** An `error` says why a turn ended without an answer. */
  role: z.enum(["user", "assistant", "error"]),
  content: z.string(),
  toolCalls: z.array(ToolCallView),
  time: Time,
});

export const ConversationView = ConversationSummary.extend({ messages: z.array(MessageView) });

export type ChatRequest = z.infer<typeof ChatRequest>;
export type Usage = z.infer<typeof Usage>;
export type StartedToolCall = z.infer<typeof StartedToolCall>;
export type ToolCallView = z.infer<typeof ToolCallView>;
export type FinishReason = z.infer<typeof FinishReason>;
export type ChatReply = z.infer<typeof ChatReply>;
export type ChatEvent = z.infer<typeof ChatEvent>;
export type ConversationQuery = z.infer<typeof ConversationQuery>;
export type ConversationSummary = z.infer<typeof ConversationSummary>;
export type MessageView = z.infer<typeof MessageView>;
export type ConversationView = z.infer<typeof ConversationView>;
