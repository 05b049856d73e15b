import type { ServerResponse } from "node:http";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import * as z from "zod";
import type { Chat } from "../chat/chat.ts";
import type { Conversations } from "../chat/conversations.ts";
import {
  ChatEvent,
  ChatReply,
  ChatRequest,
  ConversationQuery,
  ConversationSummary,
  ConversationView,
} from "../domain/chat.ts";
import { Fault } from "../domain/errors.ts";
import type { Logger } from "../domain/logger.ts";
import { failureOf } from "./failure.ts";
import { type Route, route } from "./route.ts";
import { TurnStream, untilDropped } from "./turn-response.ts";

export function chatRoutes(chat: Chat, conversations: Conversations, logger: Logger): Route[] {
  async function answer(agentId: string, said: ChatRequest, response: ServerResponse): Promise<ChatReply> {
    let conversationId: string | undefined;
    const request = { agentId, keyId: null, controller: untilDropped(response), onEvent() {} };
    try {
      return await chat.converse(request, said, (id) => {
        conversationId = id;
      });
    } catch (error) {
      if (!(error instanceof Fault) || !conversationId || said.conversationId) throw error;
      throw new Fault(error.status, `${error.message} (conversationId: ${conversationId})`);
    }
  }

  async function stream(agentId: string, said: ChatRequest, response: ServerResponse): Promise<Response> {
    let conversationId = "";
    const events = new TurnStream(response);
    const send = (event: ChatEvent): void => events.send(event);
    const request = { agentId, keyId: null, controller: untilDropped(response), onEvent: send };
    try {
      const reply = await chat.converse(request, said, (id) => {
        conversationId = id;
        send({ type: "start", conversationId });
      });
      send({ type: "done", ...reply });
    } catch (error) {
      if (!events.isOpen) throw error;
      send({ type: "error", ...failureOf(error, logger), conversationId });
    }
    events.end();
    return RESPONSE_ALREADY_SENT;
  }

  return [
    route(
      {
        method: "post",
        path: "/agents/:id/chat",
        summary: "Send an agent a message",
        body: ChatRequest,
        isChange: false,
        data: ChatReply,
      },
      ({ params, body, context }) => answer(params.id, body, context.env.outgoing),
    ),
    route(
      {
        method: "post",
        path: "/agents/:id/chat/stream",
        summary: "Send an agent a message, and follow the turn as server-sent events",
        body: ChatRequest,
        data: ChatEvent,
        isStream: true,
        isChange: false,
      },
      ({ params, body, context }) => stream(params.id, body, context.env.outgoing),
    ),
    route(
      {
        method: "get",
        path: "/conversations",
        summary: "List conversations, newest first",
        role: "admin",
        query: ConversationQuery,
        data: z.array(ConversationSummary),
      },
      ({ query }) => conversations.list(query),
    ),
    route(
      {
        method: "get",
        path: "/conversations/:id",
        summary: "Read a conversation",
        role: "admin",
        data: ConversationView,
      },
      ({ params }) => conversations.read(params.id),
    ),
    route(
      { method: "delete", path: "/conversations/:id", summary: "Delete a conversation", data: z.void() },
      ({ params }) => conversations.delete(params.id),
    ),
  ];
}
