import { Emitter } from "../domain/emitter.ts";
import { messageOf } from "../domain/errors.ts";
import type { Signal } from "../domain/signal.ts";
import type { Caller } from "../protocol/call.ts";
import {
  idAtEdges,
  type Message,
  type Notification,
  type Request,
  readMessages,
  writeNotification,
  writeRequest,
} from "../protocol/messages.ts";
import { encode, encodeFields, type Fields, type RawJson, toText, writeObject } from "../protocol/raw-json.ts";
import { RpcError } from "../protocol/rpc-error.ts";
import { Abandoned, ConnectionError, NotDelivered, type Timeout } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import { OpenRequest } from "./open-request.ts";
import type { ServerLog } from "./server-log.ts";
import type { Headers, OpenTransport, Transport, TransportListener } from "./transport.ts";

export interface RequestOptions {
  /** Left out for the hub's own requests. */
  caller?: Caller;
  meta?: Fields;
  headers?: Headers;
  /** Left out for a request that is meant to stay open. */
  timeoutMs?: number;
  cancelled?: Signal;
  /** Cutting the request's stream is the cancellation, so none is announced. */
  cancelsByCutting?: boolean;
  onAcknowledged?: () => void;
}

export interface Incoming {
  message: Request | Notification;
  /** The request on whose stream it came, if the transport can tell. */
  requestId: number | undefined;
}

/** JSON-RPC over one transport: it numbers requests, pairs them with their answers, and ends those that get none. */
export class Channel implements TransportListener {
  readonly transport: Transport;
  readonly open = new Map<number, OpenRequest>();
  readonly incoming = new Emitter<Incoming>();
  readonly timedOut = new Emitter();
  /** A request has been answered, has failed or has been cancelled. */
  readonly settled = new Emitter();
  readonly broke = new Emitter<ConnectionError>();
  /** Why the channel takes no new requests, once it does not. */
  fault: ConnectionError | undefined;
  /** How many messages have come, which shows that the server is alive. */
  heard = 0;
  /** Sent with every message, where the transport has headers. */
  headers: Headers | undefined;
  private lastId = 0;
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
      const request = new OpenRequest(options.caller, resolve, reject, options.timeoutMs, (error) =>
        this.expire(id, error, options),
      );
      request.onAcknowledged = options.onAcknowledged;
      this.open.set(id, request);
      options.cancelled?.on(() => this.cancel(id, new Abandoned("The call was cancelled."), options));

      // Progress is asked for even if the caller wants none, because it restarts the read timeout.
      const meta = options.caller ? new Map(options.meta).set("progressToken", `${id}` as RawJson) : options.meta;
      const fullParams = meta ? new Map(params).set("_meta", writeObject(meta)) : params;
      this.transport.request(id, writeRequest(id, method, fullParams), options.headers ?? this.headers);
    });
  }

  /** Sends a notification or a response. If that fails, the requests that depend on it fail by themselves. */
  async post(message: RawJson): Promise<void> {
    await this.transport.post(message, this.headers).catch(() => {});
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
    this.heard++;
    if (!Array.isArray(messages)) this.dispatch(messages, text, requestId);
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

  broken(error: ConnectionError): void {
    if (this.fault) return;
    this.fault = error;
    this.broke.emit(error);
  }

  closed(error: ConnectionError): void {
    for (const id of this.open.keys()) this.failed(id, error);
  }

  private dispatch(message: Message, text: RawJson, requestId: number | undefined): void {
    if (message.kind === "response") {
      const request = this.take(idOf(message.id), true);
      if (message.outcome instanceof RpcError) request?.reject(message.outcome);
      else request?.resolve(message.outcome);
    } else if (message.kind === "malformed") {
      this.skip(text, message.error.message, message.isResponse ? idOf(message.id) : undefined);
    } else {
      this.incoming.emit({ message, requestId });
    }
  }

  private skip(text: string, cause: string, answeredId: number | undefined): void {
    if (answeredId !== undefined && this.open.has(answeredId)) {
      this.failed(answeredId, new ConnectionError(diagnoses.unreadable(cause)));
    } else if (text.trim() !== "") {
      this.log.note(`Skipped output that is not an MCP message: ${toText(text.slice(0, 16_384))}`);
    }
  }

  private take(id: number, isAnswered: boolean): OpenRequest | undefined {
    const request = this.open.get(id);
    if (!request) return undefined;
    this.open.delete(id);
    request.stopClock();
    this.transport.release?.(id, isAnswered);
    this.settled.emit();
    return request;
  }

  /** The request stays open until it is answered or times out, since the server may still speak for it. */
  private cancel(id: number, error: Error, { cancelsByCutting, timeoutMs }: RequestOptions): void {
    const request = this.open.get(id);
    if (!request || request.isCancelled) return;
    request.isCancelled = true;
    request.reject(error);
    if (!cancelsByCutting) {
      const params = encodeFields({ requestId: id }).set("reason", encode(error.message));
      void this.post(writeNotification("notifications/cancelled", params));
    }
    this.transport.release?.(id, false);
    if (timeoutMs === undefined) this.open.delete(id);
    this.settled.emit();
  }

  private expire(id: number, error: Timeout, options: RequestOptions): void {
    const wasAwaited = this.open.get(id)?.isCancelled === false;
    this.cancel(id, error, options);
    this.take(id, false);
    if (wasAwaited) this.timedOut.emit();
  }
}

/** The number in an id or a token that the hub gave out. Some servers send it back as a string. */
export function idOf(raw: RawJson | undefined): number {
  return Number(raw?.[0] === '"' ? raw.slice(1, -1) : raw);
}
