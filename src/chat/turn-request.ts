import type { ChatEvent, ChatReply } from "../domain/chat.ts";
import type { Sampling } from "./models/model.ts";

export type TurnEvent = Exclude<ChatEvent, { type: "start" | "done" | "error" }>;
export type TurnResult = Omit<ChatReply, "conversationId">;

export interface TurnRequest {
  agentId: string;
  /** Null when an admin talks to the agent. */
  keyId: string | null;
  /** Follows the agent's own system prompt. */
  instructions?: string;
  sampling?: Sampling;
  usesTools?: boolean;
  /** Aborting it ends the turn, which then throws the reason. */
  controller: AbortController;
  onEvent(event: TurnEvent): void;
}
