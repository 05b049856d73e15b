import { EventEmitter, once } from "node:events";
import type { IncomingMessage } from "node:http";
import type { Scope } from "../harness/scope.ts";
import type { Transport } from "./client.ts";
import type { Connections } from "./connections.ts";
import { openEventStream } from "./event-stream.ts";
import { PendingReplies } from "./pending-replies.ts";

const headers = { "content-type": "application/json" };

/** The HTTP+SSE transport of 2024-11-05: requests are posted, and every reply comes on one stream. */
export async function openOldSse(
  scope: Scope,
  connections: Connections,
): Promise<Transport & { stream: IncomingMessage }> {
  const pending = new PendingReplies();
  const events = new EventEmitter().on("message", (json) => pending.receive(json));
  const announced = once(events, "endpoint");
  const stream = await openEventStream(scope, {
    url: `${connections.origin}/mcp`,
    onEvent: ({ event = "message", data }) => events.emit(event, data),
  });
  stream.on("close", () => pending.failAll("the stream ended"));
  const [path] = await announced;

  return {
    stream,
    async send({ id, json }) {
      const reply = pending.expect(id);
      await connections.send("POST", path, headers, json);
      return reply;
    },
  };
}
