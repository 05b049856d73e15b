import { Emitter } from "../../domain/emitter.ts";
import { messageOf } from "../../domain/errors.ts";
import { within } from "../../domain/within.ts";
import { errorResult } from "../../protocol/call.ts";
import { type Message, type Request, writeNotification, writeRequest, writeResponse } from "../../protocol/messages.ts";
import { toModernResult } from "../../protocol/modern-forms.ts";
import { decodeString, type Fields, type RawJson } from "../../protocol/raw-json.ts";
import { asRpcError, ErrorCode, RpcError } from "../../protocol/rpc-error.ts";
import type { Headers } from "../../upstream/transport.ts";
import { Cancellation } from "./cancellation.ts";
import { cutOff, type EndpointClient } from "./endpoint-client.ts";
import { ModernHeaders } from "./modern-headers.ts";
import { readReply } from "./read-reply.ts";
import { Streams } from "./streams.ts";

const LISTEN = "subscriptions/listen";
/** The requests that a server acts on. Any other can be sent twice. */
const ACTIONS = ["tools/call", "prompts/get", "resources/read"];
const FAREWELL_MS = 1000;

type Outcome = Fields | RpcError | undefined;

/** Carries a stdio client's messages to the hub, in whichever era each is written, and the hub's back. */
export class Bridge {
  private readonly open = new Map<RawJson, { method: string; cancelled: Cancellation }>();
  private readonly settled = new Emitter();
  private readonly modernHeaders = new ModernHeaders();
  private readonly streams: Streams;
  /** A legacy client's session. It outlasts a restart of the hub, so it is never made anew. */
  private session = { headers: {} as Headers, ended: new Cancellation() };
  /** What a client sends without waiting for the answer to `initialize` needs the session all the same. */
  private initializing: Promise<unknown> | undefined;
  private isClosing = false;

  constructor(
    private readonly hub: EndpointClient,
    private readonly write: (message: RawJson) => void,
  ) {
    this.streams = new Streams(hub, write);
  }

  /** Gives the response, if one is due. Never rejects. */
  async take(message: Message): Promise<RawJson | undefined> {
    if (message.kind === "request") return this.respond(message);
    if (message.kind === "malformed") return writeResponse(message.id, message.error);
    if (message.kind === "response") await this.post(writeResponse(message.id, message.outcome));
    else if (message.method === "notifications/cancelled") await this.cancel(message.params);
    else await this.post(writeNotification(message.method, message.params));
    return undefined;
  }

  /** Resolves when no request is open but those that are meant to stay so. */
  answered(): Promise<void> {
    return new Promise((resolve) => {
      const check = (): unknown => [...this.open.values()].some(({ method }) => method !== LISTEN) || resolve();
      this.settled.on(check);
      check();
    });
  }

  /** Cancels what is open, and tells the client so. */
  async close(): Promise<void> {
    this.isClosing = true;
    this.session.ended.abort();
    const cancellations = [...this.open.keys()].map((id) => this.cancel(new Map([["requestId", id]])));
    await within(FAREWELL_MS, Promise.all(cancellations));
  }

  private async respond(request: Request): Promise<RawJson | undefined> {
    const { id, method } = request;
    if (this.open.has(id)) return writeResponse(id, RpcError.of(ErrorCode.invalidRequest, "This id is in use."));
    const cancelled = new Cancellation();
    this.open.set(id, { method, cancelled });
    const running = this.run(request, cancelled).catch((error) => this.failure(request, error, cancelled));
    if (method === "initialize") this.initializing = running;
    const outcome = await running;
    if (this.initializing === running) this.initializing = undefined;
    this.open.delete(id);
    this.settled.emit();
    if (!cancelled.aborted) return outcome && writeResponse(id, outcome);
    const ending = RpcError.of(ErrorCode.internal, "The connection was closed first. The call may have run.");
    return this.isClosing ? writeResponse(id, ending) : undefined;
  }

  private async run(request: Request, cancelled: Cancellation, mayLearn = true): Promise<Outcome> {
    const { id, method, params } = request;
    if (this.initializing) await this.initializing;
    const headers = this.modernHeaders.of(request) ?? this.session.headers;
    const body = writeRequest(id, method, params);
    const delivery = { body, headers, cancelled, isRepeatable: !ACTIONS.includes(method) };
    if (method === LISTEN) return this.streams.listen(delivery);

    const response = await this.hub.send(delivery);
    const outcome = await readReply(response, this.write);
    if (!outcome) throw cutOff("its reply ended with no answer");
    const mayRepeat = mayLearn && response.statusCode === 400;
    if (mayRepeat && this.modernHeaders.learn(request, outcome)) return this.run(request, cancelled, false);
    if (outcome instanceof RpcError && [401, 403].includes(response.statusCode)) console.error(outcome.message);
    const sessionId = response.headers["mcp-session-id"];
    if (typeof sessionId === "string" && outcome instanceof Map) await this.beginSession(sessionId, outcome);
    return outcome;
  }

  private beginSession(id: string, result: Fields): Promise<void> {
    const headers = { "mcp-session-id": id, "mcp-protocol-version": decodeString(result.get("protocolVersion")) ?? "" };
    this.session.ended.abort();
    this.session = { headers, ended: new Cancellation() };
    return this.streams.followSession(headers, this.session.ended);
  }

  /** As in the hub, a tool call that fails on its way ends as a result, which the model gets to read. */
  private failure(request: Request, error: unknown, cancelled: Cancellation): Outcome {
    if (!cancelled.aborted) console.error(messageOf(error));
    if (request.method !== "tools/call") return asRpcError(error);
    const result = errorResult(messageOf(error));
    return this.modernHeaders.of(request) ? toModernResult(request.method, result) : result;
  }

  /** Cutting the request cancels a modern call. A legacy one has to be cancelled in words as well. */
  private async cancel(params: Fields): Promise<void> {
    const request = this.open.get(params.get("requestId") as RawJson);
    request?.cancelled.abort();
    if (request) await this.post(writeNotification("notifications/cancelled", params));
  }

  /** Notifications and responses mean something only in a session. */
  private async post(body: RawJson): Promise<void> {
    await this.initializing;
    const { headers } = this.session;
    if (!headers["mcp-session-id"]) return;
    try {
      await (await this.hub.send({ body, headers, isRepeatable: false })).body.dump();
    } catch (error) {
      if (!this.isClosing) console.error(messageOf(error));
    }
  }
}
