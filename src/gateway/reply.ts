import type { ServerResponse } from "node:http";
import { MIB } from "../domain/limits.ts";
import { Signal } from "../domain/signal.ts";
import { RAW_ENCODING, type RawJson, writeArray } from "../protocol/raw-json.ts";

/** A client that lets more than this pile up on a stream is not reading it. */
const MAX_UNSENT_BYTES = 16 * MIB;
/** Says that the hub is not serving and has not run the call, so that it is safe to send it again. */
export const NOT_RUN_HEADER = "toolyard-not-run";
const STREAM_HEADERS = { "content-type": "text/event-stream", "cache-control": "no-cache", "x-accel-buffering": "no" };

/** One HTTP response. It is plain JSON unless something has to go out before the end, which makes it an event stream. */
export class Reply {
  /** Fires when the client leaves before the end. */
  readonly gone = new Signal();
  /** Fires when the response is over, however it ended. */
  readonly closed = new Signal();
  private isStream = false;
  private wasQuiet = false;

  constructor(private readonly response: ServerResponse) {
    response.on("close", () => {
      if (!response.writableEnded) this.gone.fire();
      this.closed.fire();
    });
  }

  get unsentBytes(): number {
    return this.response.writableLength;
  }

  get canStream(): boolean {
    return !this.isOver && /text\/event-stream|\*\/\*/.test(this.response.req.headers.accept ?? "*/*");
  }

  private get isOver(): boolean {
    return this.response.writableEnded || this.response.destroyed;
  }

  setHeader(name: string, value: string): void {
    if (!this.response.headersSent) this.response.setHeader(name, value);
  }

  openStream(): void {
    if (this.isStream || this.isOver) return;
    this.isStream = true;
    this.response.writeHead(200, STREAM_HEADERS).flushHeaders();
  }

  /** Sends an event ahead of the end, if the client takes streams. */
  send(data: RawJson, event = "message"): void {
    if (this.isStream || this.canStream) this.write(`event: ${event}\ndata: ${data}\n\n`);
  }

  /** The status counts only if no stream has begun. */
  finish(message?: RawJson, status = 200): void {
    if (this.isOver) return;
    if (this.isStream) this.response.end(message && `event: message\ndata: ${message}\n\n`, RAW_ENCODING);
    else if (message === undefined) this.response.writeHead(status, { "content-length": 0 }).end();
    else
      this.response
        .writeHead(status, ["content-type", "application/json", "content-length", `${message.length}`])
        .end(message, RAW_ENCODING);
  }

  finishBatch(messages: RawJson[]): void {
    if (this.isStream) for (const message of messages) this.send(message);
    if (this.isStream || messages.length === 0) this.finish(undefined, 202);
    else this.finish(writeArray(messages));
  }

  /** Call it at intervals. Proxies and clients give up on a response that stays silent for long. */
  keepAlive(): void {
    if (this.wasQuiet && (this.isStream || this.canStream)) this.write(": keep-alive\n\n");
    this.wasQuiet = true;
  }

  cutOff(): void {
    this.response.destroy();
  }

  private write(text: string): void {
    if (this.isOver) return;
    if (this.unsentBytes > MAX_UNSENT_BYTES) {
      this.cutOff();
      return;
    }
    this.openStream();
    this.wasQuiet = false;
    this.response.write(text, RAW_ENCODING);
  }
}
