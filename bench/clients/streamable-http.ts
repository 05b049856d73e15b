import type { IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import type { Scope } from "../harness/scope.ts";
import type { Outgoing, Reply, Revision, Transport } from "./client.ts";
import type { Connections, Headers } from "./connections.ts";
import { openEventStream } from "./event-stream.ts";
import { modernMeta } from "./mcp-client.ts";

const path = "/mcp";

/** The reply is the last message of its stream. */
function lastEventData(stream: string): string {
  let last = "";
  createParser({
    onEvent({ data }) {
      last = data;
    },
  }).feed(stream);
  return last;
}

export class StreamableHttpTransport implements Transport {
  private readonly connections: Connections;
  private readonly isModern: boolean;
  private readonly headers: Headers;

  constructor(connections: Connections, revision: Revision, key?: string) {
    this.connections = connections;
    this.isModern = revision === "2026-07-28";
    this.headers = {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": revision,
      ...(key && { authorization: `Bearer ${key}` }),
    };
  }

  async send({ json, method, id, toolName }: Outgoing): Promise<Reply | undefined> {
    const { headers, body } = await this.connections.send("POST", path, this.headersFor(method, toolName), json);
    if (method === "initialize" && headers["mcp-session-id"]) {
      this.headers["mcp-session-id"] = String(headers["mcp-session-id"]);
    }
    if (id === undefined) return undefined;
    const isStream = String(headers["content-type"]).startsWith("text/event-stream");
    return JSON.parse(isStream ? lastEventData(body) : body);
  }

  /** Opens the stream on which a client hears of list changes. */
  listen(scope: Scope): Promise<IncomingMessage> {
    const url = this.connections.origin + path;
    if (!this.isModern) return openEventStream(scope, { url, headers: this.headers });
    const method = "subscriptions/listen";
    const params = { notifications: { toolsListChanged: true }, _meta: modernMeta };
    const body = JSON.stringify({ jsonrpc: "2.0", id: "listen", method, params });
    return openEventStream(scope, { url, headers: this.headersFor(method), body });
  }

  private headersFor(method: string, toolName?: string): Headers {
    if (!this.isModern) return this.headers;
    const headers: Headers = { "mcp-method": method, ...this.headers };
    if (toolName) headers["mcp-name"] = toolName;
    return headers;
  }
}
