import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { BusyMap } from "../../domain/busy-map.ts";
import { within } from "../../domain/within.ts";
import type { RawJson } from "../../protocol/raw-json.ts";
import { ConnectionError, NotDelivered, Rejected } from "../connection-error.ts";
import { diagnoses } from "../diagnoses.ts";
import type { Headers, Transport, TransportListener } from "../transport.ts";
import { EVENT_STREAM, isMessage, readEvents } from "./event-stream.ts";
import {
  type HttpClient,
  type HttpRequest,
  type HttpResponse,
  hasType,
  isSuccess,
  readBody,
  rejection,
} from "./http-client.ts";
import { isLostSession } from "./lost-session.ts";

const POST_HEADERS = { "content-type": "application/json", accept: `application/json, ${EVENT_STREAM}` };
const RETRY_MS = 1000;
const COURTESY_MS = 1000;
/** A server's `retry` is followed up to this. */
const MAX_RETRY_MS = 30_000;

/** Where an event stream stands, for taking it up again. */
interface Position {
  lastEventId?: string;
  retryMs?: number;
}

/** Streamable HTTP in every revision. Sessions and resuming are there for the legacy servers that offer them. */
export class StreamableTransport implements Transport {
  readonly hasRequestStreams = true;
  /** An emitter's `abort` event is undici's cheap stand-in for an `AbortSignal`. */
  private readonly underWay = new BusyMap<number, EventEmitter>();
  private readonly lifetime = new AbortController();
  private sessionHeaders: Headers = {};

  constructor(
    private readonly http: HttpClient,
    private readonly listener: TransportListener,
  ) {}

  request(id: number, message: RawJson, headers: Headers | undefined): void {
    const signal = new EventEmitter();
    this.underWay.set(id, signal);
    this.exchange(id, { method: "POST", headers: { ...POST_HEADERS, ...headers }, body: message, signal }).catch(
      (error) => {
        if (error instanceof NotDelivered) this.listener.broken(error);
        if (!this.underWay.has(id)) return;
        this.listener.failed(id, this.http.explain(error));
        // A server that sends a status is still there.
        if (!(error instanceof Rejected)) this.listener.cut();
      },
    );
  }

  async post(body: RawJson, headers: Headers | undefined): Promise<void> {
    const response = await this.send({ method: "POST", headers: { ...POST_HEADERS, ...headers }, body });
    await response.body.dump();
  }

  release(id: number, isAnswered: boolean): void {
    if (!isAnswered) this.underWay.get(id)?.emit("abort");
    this.underWay.delete(id);
  }

  async listen(headers: Headers): Promise<void> {
    this.sessionHeaders = { ...this.sessionHeaders, ...headers };
    const opened = new Promise<void>((resolve) => {
      this.keepListening(resolve)
        .catch((error) => this.listener.broken(this.http.explain(error)))
        .finally(resolve);
    });
    // Some servers hold back the stream's headers until they have something to say.
    await within(COURTESY_MS, opened);
  }

  async close(): Promise<void> {
    this.lifetime.abort();
    if (this.hasSession) await within(COURTESY_MS, this.send({ method: "DELETE" })).catch(() => {});
    await this.http.close();
  }

  private get hasSession(): boolean {
    return "mcp-session-id" in this.sessionHeaders;
  }

  private async send(request: HttpRequest): Promise<HttpResponse> {
    const response = await this.http.send({ ...request, headers: { ...this.sessionHeaders, ...request.headers } });
    const sessionId = response.headers["mcp-session-id"];
    if (typeof sessionId === "string" && isSuccess(response)) this.sessionHeaders["mcp-session-id"] ??= sessionId;
    return response;
  }

  private async exchange(id: number, request: HttpRequest): Promise<void> {
    const hadSession = this.hasSession;
    const response = await this.send(request);
    if (isSuccess(response) && hasType(response, EVENT_STREAM)) return this.readAnswer(id, response, request.signal);
    const { statusCode } = response;
    const body = await readBody(response);
    if (hadSession && isLostSession(statusCode, body)) throw new NotDelivered(diagnoses.sessionLost());
    if (hasType(response, "application/json")) this.listener.received(body, id);
    if (this.underWay.has(id)) throw rejection(statusCode, body);
  }

  /** Reads a request's stream, and takes it up again for as long as that brings new events. */
  private async readAnswer(id: number, first: HttpResponse, signal: HttpRequest["signal"]): Promise<void> {
    const position: Position = {};
    for (let response: HttpResponse | undefined = first; response; ) {
      const resumedFrom = position.lastEventId;
      await this.readStream(response, position, id);
      if (!this.underWay.has(id)) return;
      if (position.lastEventId === resumedFrom) break;
      await sleep(position.retryMs ?? 0, undefined, { signal: this.lifetime.signal });
      if (!this.underWay.has(id)) return;
      // The call has been delivered, whatever becomes of this request.
      response = await this.openStream(position, signal).catch(() => undefined);
    }
    throw new ConnectionError(diagnoses.streamEnded());
  }

  /** A server need not offer this stream. If it has offered it and then will not, it may have lost the session. */
  private async keepListening(onOpen: () => void): Promise<void> {
    const position: Position = {};
    let response = await this.openStream(position).catch(() => undefined);
    onOpen();
    if (!response) return;
    for (let refusals = 0; ; refusals = response ? 0 : refusals + 1) {
      const earliest = Date.now() + Math.min(RETRY_MS * 2 ** refusals, MAX_RETRY_MS);
      if (!response || (await this.readStream(response, position)) === "cut") this.listener.cut();
      await sleep(Math.max(position.retryMs ?? 0, earliest - Date.now()), undefined, { signal: this.lifetime.signal });
      response = await this.openStream(position);
      // A restarted server does not know the event, and may refuse to resume from it.
      if (!response) position.lastEventId = undefined;
    }
  }

  /** Undefined if the server has no such stream to give. */
  private async openStream(
    { lastEventId }: Position,
    signal?: HttpRequest["signal"],
  ): Promise<HttpResponse | undefined> {
    const headers = { accept: EVENT_STREAM, ...(lastEventId && { "last-event-id": lastEventId }) };
    const response = await this.send({ method: "GET", headers, signal });
    if (isSuccess(response) && hasType(response, EVENT_STREAM)) return response;
    await response.body.dump();
    return undefined;
  }

  private async readStream(response: HttpResponse, position: Position, id?: number): Promise<"ended" | "cut"> {
    let lingering: NodeJS.Timeout | undefined;
    try {
      await readEvents(response, {
        event: (event) => {
          position.lastEventId = event.id ?? position.lastEventId;
          if (isMessage(event)) this.listener.received(event.data as RawJson, id);
          // A stream that the server keeps open after its answer would hold a socket for ever.
          if (id !== undefined && !this.underWay.has(id))
            lingering ??= setTimeout(() => response.body.destroy(), COURTESY_MS);
        },
        oversized: (head, tail) => this.listener.oversized(head, tail, id),
        retry: (ms) => {
          position.retryMs = Math.min(ms, MAX_RETRY_MS);
        },
      });
      return "ended";
    } catch (error) {
      if (error instanceof ConnectionError) throw error;
      return "cut";
    } finally {
      clearTimeout(lingering);
    }
  }
}
