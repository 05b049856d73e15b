import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import type { Scope } from "../harness/scope.ts";
import type { Headers } from "./connections.ts";

export interface StreamRequest {
  url: string;
  headers?: Headers;
  /** Makes it a POST. */
  body?: string;
  onEvent?(event: EventSourceMessage): void;
}

/** Opens server-sent events on a connection of their own. The response is `destroyed` once the stream has ended. */
export async function openEventStream(
  scope: Scope,
  { url, headers, body, onEvent }: StreamRequest,
): Promise<IncomingMessage> {
  const outgoing = request(url, {
    method: body ? "POST" : "GET",
    headers: { accept: "text/event-stream", connection: "keep-alive", ...headers },
    agent: false,
  });
  scope.defer(() => outgoing.destroy());
  const [response] = (await once(outgoing.end(body), "response")) as [IncomingMessage];
  outgoing.on("error", () => response.destroy());
  if (!response.headers["content-type"]?.startsWith("text/event-stream")) {
    throw new Error(`no stream, but HTTP ${response.statusCode} ${await text(response)}`);
  }
  const parser = createParser({ onEvent });
  return response.setEncoding("utf8").on("data", parser.feed);
}
