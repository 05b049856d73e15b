import { createParser } from "eventsource-parser";
import { expect } from "vitest";
import type { Era } from "../support/clients.ts";
import { until } from "./puppet.ts";

export const NS = "io.modelcontextprotocol/";
export const CAPABILITIES = { elicitation: { form: {}, url: {} }, sampling: {}, roots: {} };
export const ENVELOPE = { [`${NS}protocolVersion`]: "2026-07-28", [`${NS}clientCapabilities`]: CAPABILITIES };

/** A client with no SDK, for what an SDK would refuse to send or would hide. */
export class WireClient {
  /** All that has come but responses. */
  readonly heard: any[] = [];
  sessionId: string | undefined;
  private lastId = 0;
  private readonly lifetime = new AbortController();

  constructor(
    private readonly hub: { url: string },
    private readonly key: string,
    readonly era: Era,
  ) {}

  static async start(hub: { url: string }, key: string, era: Era, protocolVersion = "2025-11-25") {
    const client = new WireClient(hub, key, era);
    const clientInfo = { name: "wire", version: "1" };
    if (era === "legacy")
      await client.request("initialize", { protocolVersion, capabilities: CAPABILITIES, clientInfo });
    return client;
  }

  fetch(init: RequestInit) {
    const headers = {
      authorization: `Bearer ${this.key}`,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      ...(this.sessionId && { "mcp-session-id": this.sessionId }),
      ...init.headers,
    };
    return fetch(`${this.hub.url}/mcp`, { method: "POST", signal: this.lifetime.signal, ...init, headers });
  }

  /** Gives the status, and the response as text and as a value. */
  async post(body: object | string | Uint8Array, headers: object = {}) {
    const isRaw = typeof body === "string" || body instanceof Uint8Array;
    const response = await this.fetch({
      body: (isRaw ? body : JSON.stringify(body)) as string,
      headers: { ...headers },
    });
    this.sessionId ??= response.headers.get("mcp-session-id") ?? undefined;
    const text = await this.read(response);
    return { status: response.status, text, ...(text && JSON.parse(text)) };
  }

  /** `edit` can change the message's text before it goes. */
  request(method: string, params: any = {}, edit = (text: string) => text) {
    const isModern = this.era === "modern";
    const fullParams = isModern ? { ...params, _meta: { ...ENVELOPE, ...params._meta } } : params;
    const name = params.name ?? params.uri;
    const headers = { "mcp-protocol-version": "2026-07-28", "mcp-method": method, ...(name && { "mcp-name": name }) };
    const text = JSON.stringify({ jsonrpc: "2.0", id: ++this.lastId, method, params: fullParams });
    return this.post(edit(text), isModern ? headers : {});
  }

  call(params: object, edit?: (text: string) => string) {
    return this.request("tools/call", params, edit);
  }

  /** Sends a call whose answer is of no interest, and gives its id. */
  startCall(params: object) {
    this.call(params).catch(() => {});
    return this.lastId;
  }

  notify(method: string, params?: object) {
    return this.post({ jsonrpc: "2.0", method, params });
  }

  /** Opens a legacy session's own stream. */
  async openStream() {
    this.read(await this.fetch({ method: "GET" })).catch(() => {});
  }

  all(method: string) {
    return this.heard.filter((message) => message.method === method);
  }

  async next(method: string) {
    await until(() => expect(this.all(method)).not.toEqual([]));
    return this.heard.splice(this.heard.indexOf(this.all(method)[0]), 1)[0];
  }

  close() {
    this.lifetime.abort();
  }

  private async read(response: Response) {
    if (response.headers.get("content-type") !== "text/event-stream") return response.text();
    let answer = "";
    const parser = createParser({
      onEvent: ({ data }) => {
        if (JSON.parse(data).method) this.heard.push(JSON.parse(data));
        else answer = data;
      },
    });
    for await (const chunk of response.body!.pipeThrough(new TextDecoderStream())) parser.feed(chunk);
    return answer;
  }
}
