import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import type { ChatEvent, ChatReply } from "../../src/domain/chat.ts";
import { reload } from "../api/query-client.ts";
import { stream } from "../api/request.ts";
import { type Message, withEvent } from "./messages.ts";

interface ChatOptions {
  agentId: string;
  /** Left out for a new conversation. */
  conversationId: string | undefined;
  stored: Message[];
  /** The hub has taken the message, into this conversation. */
  onStart(conversationId: string): void;
}

interface Chat {
  messages: Message[];
  lastReply: ChatReply | undefined;
  isRunning: boolean;
  error: Error | null;
  send(message: string): void;
  stop(): void;
}

/** One conversation on screen. From its first turn on it shows what was streamed, and leaving it cancels the turn. */
export function useChat({ agentId, conversationId, stored, onStart }: ChatOptions): Chat {
  const client = useQueryClient();
  const [streamed, setStreamed] = useState<Message[]>();
  const [lastReply, setLastReply] = useState<ChatReply>();
  const underWay = useRef<AbortController>(null);
  useEffect(() => () => underWay.current?.abort(), []);

  const runTurn = async (message: string): Promise<void> => {
    underWay.current = new AbortController();
    const { signal } = underWay.current;
    const onEvent = (event: ChatEvent): void => {
      if (event.type === "done") setLastReply(event);
      if (event.type !== "start") {
        setStreamed((messages = []) => withEvent(messages, event));
        return;
      }
      setStreamed((messages = stored) => [...messages, { role: "user", content: message, toolCalls: [] }]);
      onStart(event.conversationId);
    };
    setLastReply(undefined);
    try {
      await stream("POST", `/agents/${agentId}/chat/stream`, { body: { message, conversationId }, signal, onEvent });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };
  const turn = useMutation({ mutationFn: runTurn, onSettled: () => void reload(client, "/conversations") });

  return {
    messages: streamed ?? stored,
    lastReply,
    isRunning: turn.isPending,
    error: turn.error,
    send: turn.mutate,
    stop: () => underWay.current?.abort(),
  };
}
