import { BusyMap } from "../domain/busy-map.ts";
import { Emitter } from "../domain/emitter.ts";
import { messageOf } from "../domain/errors.ts";
import { MAX_CALLS_IN_FLIGHT } from "../domain/limits.ts";
import { idAtEdges } from "../protocol/edge-ids.ts";
import {
  type Message,
  type Notification,
  type Request,
  readMessages,
  writeNotification,
  writeRequest,
} from "../protocol/messages.ts";
import { encode, encodeFields, type Fields, json, type RawJson, toText, writeObject } from "../protocol/raw-json.ts";
import { RpcError } from "../protocol/rpc-error.ts";
import { Abandoned, ConnectionError, NotDelivered, type Timeout } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import { OpenRequest, type RequestOptions, type Waiter } from "./open-request.ts";
import type { ServerLog } from "./server-log.ts";
import type { Headers, OpenTransport, Transport, TransportListener } from "./transport.ts";

export type { RequestOptions };

/** A server that has left this many notifications and responses untaken gets no more of them. */
const MAX_UNDELIVERED_POSTS = 4096;
/** Tells a broken answer from a line of a JSON log that happens to have an id. */
const MEANT_AS_ANSWER = /"(jsonrpc|result)"\s*:/;

export interface Incoming {
  message: Request | Notification;
  /** The request on whose stream it came, if the transport can tell. */
  requestId: number | undefined;
}

/** JSON-RPC over one transport: it numbers requests, pairs them with their answers, and ends those that get none. */
export class Channel implements TransportListener {
  readonly transport: Transport;
  readonly open = new BusyMap<OpenRequest["slot"], OpenRequest>();
  readonly incoming = new Emitter<Incoming>();
  readonly timedOut = new Emitter<Pick<OpenRequest, "caller" | "timeoutMs">>();
  /** A socket was cut, so the server may be gone or may have restarted. */
  readonly disturbed = new Emitter();
  readonly broke = new Emitter<ConnectionError>();
  /** Why the channel takes no new requests, once it does not. */
  fault: ConnectionError | undefined;
  /** When the last message came, by `performance.now`. */
  heardAt = performance.now();
  /** Sent with every message, where the transport has headers. */
  headers: Headers | undefined;
  private lastId = 0;
  private undeliveredPosts = 0;
  private closing: Promise<void> | undefined;

  constructor(
    openTransport: OpenTransport,
    private readonly log: ServerLog,
  ) {
    this.transport = openTransport(this);
  }

  request(method: string, params: Fields, options: RequestOptions): Promise<Fields> {
    return new Promise((resolve, reject) => {
      if (this.fault) throw new NotDelivered(this.fault.message, { cause: this.fault });
      if (options.cancelled?.fired) throw new Abandoned("The call was cancelled.");
      const id = ++this.lastId;
      const request = new OpenRequest(id, options, this.expire);
      request.waiter = { resolve, reject };
      this.open.set(id, request);
      options.cancelled?.on(() => this.cancel(id, new Abandoned("The call was cancelled.")));

      // Progress is asked for even if the caller wants none, because it restarts the read timeout.
      const meta = options.caller
        ? writeObject(options.meta, json`"progressToken":${id}`)
        : options.meta && writeObject(options.meta);
      this.transport.request(id, writeRequest(id, method, params, meta), options.headers ?? this.headers);
    });
  }

  /** Sends a notification or a response. If that fails, the requests that depend on it fail by themselves. */
  async post(message: RawJson): Promise<void> {
    if (this.closing || this.undeliveredPosts >= MAX_UNDELIVERED_POSTS) return;
    this.undeliveredPosts++;
    await this.transport.post(message, this.headers).catch(() => {});
    this.undeliveredPosts--;
  }

  close(): Promise<void> {
    const error = new ConnectionError(diagnoses.disconnected());
    this.fault ??= error;
    this.closed(error);
    this.closing ??= this.transport.close();
    return this.closing;
  }

  received(text: RawJson, requestId?: number): void {
    let messages: Message | Message[];
    try {
      messages = readMessages(text);
    } catch (error) {
      this.skip(text, messageOf(error), idAtEdges(text, text));
      return;
    }
    this.heardAt = performance.now();
    if (!Array.isArray(messages)) this.dispatch(messages, text, requestId);
    else if (messages.every(({ kind }) => kind === "malformed")) this.skip(text, "", undefined);
    else for (const message of messages) this.dispatch(message, text, requestId);
  }

  oversized(head: string, tail: string, requestId?: number): void {
    this.log.note(diagnoses.tooLarge());
    const id = requestId ?? idAtEdges(head, tail);
    if (id !== undefined) this.failed(id, new ConnectionError(diagnoses.tooLarge()));
  }

  failed(id: number, error: Error): void {
    this.take(id, false)?.reject(error);
  }

  cut(): void {
    if (!this.fault) this.disturbed.emit();
  }

  broken(error: ConnectionError): void {
    if (this.fault) return;
    this.fault = error;
    this.broke.emit(error);
  }

  closed(error: ConnectionError): void {
    for (const slot of this.open.keys()) {
      const wasUnsent = typeof slot === "number" && this.transport.withdraw?.(slot);
      this.take(slot, false)?.reject(wasUnsent ? new NotDelivered(error.message, { cause: error }) : error);
    }
  }

  private dispatch(message: Message, text: RawJson, requestId: number | undefined): void {
    if (message.kind === "response") {
      const waiter = this.take(idOf(message.id), true);
      if (message.outcome instanceof RpcError) waiter?.reject(message.outcome);
      else waiter?.resolve(message.outcome);
    } else if (message.kind === "malformed") {
      this.skip(text, message.error.message, message.isResponse ? idOf(message.id) : undefined);
    } else {
      this.incoming.emit({ message, requestId });
    }
  }

  private skip(text: string, cause: string, answeredId: number | undefined): void {
    if (answeredId !== undefined && this.open.has(answeredId) && MEANT_AS_ANSWER.test(text)) {
      this.failed(answeredId, new ConnectionError(diagnoses.unreadable(cause)));
    } else if (text.trim() !== "") {
      this.log.note(`Skipped output that is not an MCP message: ${toText(text.slice(0, 16_384))}`);
    }
  }

  private take(slot: OpenRequest["slot"], isAnswered: boolean): Waiter | undefined {
    const request = this.open.get(slot);
    if (!request) return undefined;
    this.open.delete(slot);
    if (typeof slot === "number") this.transport.release?.(slot, isAnswered);
    return request.end();
  }

  /** The request stays open until it is answered or times out, since the server may still speak for it. */
  private cancel(id: number, error: Error): void {
    const request = this.open.get(id);
    if (!request || request.isCancelled) return;
    request.cancel(error);
    const wasUnsent = this.transport.withdraw?.(id);
    if (!wasUnsent && !request.cancelsByCutting) {
      const params = encodeFields({ requestId: id }).set("reason", encode(error.message));
      void this.post(writeNotification("notifications/cancelled", params));
    }
    this.transport.release?.(id, false);
    if (wasUnsent || !request.caller) this.take(id, false);
    else if (this.open.size > MAX_CALLS_IN_FLIGHT) this.standIn(request);
  }

  /** A cancelled call only shows whose work may be going on, so when they pile up, one can do that for its key. */
  private standIn(request: OpenRequest): void {
    this.open.delete(request.slot);
    request.slot = `${request.caller?.agentId} ${request.caller?.keyId}`;
    this.take(request.slot, false);
    this.open.set(request.slot, request);
  }

  private readonly expire = (request: OpenRequest, error: Timeout): void => {
    const { caller, timeoutMs } = request;
    if (typeof request.slot === "number") this.cancel(request.slot, error);
    this.take(request.slot, false);
    this.timedOut.emit({ caller, timeoutMs });
  };
}

/** The number in an id or a token that the hub gave out. Some servers send it back as a string. */
export function idOf(raw: RawJson | undefined): number {
  return Number(raw?.[0] === '"' ? raw.slice(1, -1) : raw);
}
