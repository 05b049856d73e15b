import type { ServerResponse } from "node:http";
import { MIB } from "../domain/limits.ts";
import { Signal } from "../domain/signal.ts";
import { writeResponseInPieces } from "../protocol/messages.ts";
import { type Fields, RAW_ENCODING, type RawJson, writeArray } from "../protocol/raw-json.ts";
import type { RpcError } from "../protocol/rpc-error.ts";

export const KEEP_ALIVE_SECONDS = 10;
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
    const onClose = (): void => {
      if (!response.writableEnded) this.gone.fire();
      this.closed.fire();
    };
    // The client may have left while it was being authenticated.
    if (response.destroyed) onClose();
    else response.on("close", onClose);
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

  /** Sends an event with no name. `data` is ASCII or `RawJson`. */
  sendUnnamed(data: string): void {
    this.write(`data: ${data}\n\n`);
  }

  /** Ends with a JSON-RPC response. The status counts only if no stream has begun. */
  answer(id: RawJson, outcome: Fields | RpcError, status = 200): void {
    this.endWith(writeResponseInPieces(id, outcome), status);
  }

  /** Ends with nothing more to say. */
  finish(status = 200): void {
    if (this.isOver) return;
    if (!this.isStream) this.response.writeHead(status, { "content-length": 0 });
    this.response.end();
  }

  finishBatch(messages: RawJson[]): void {
    if (this.isStream) for (const message of messages) this.send(message);
    if (this.isStream || messages.length === 0) this.finish(202);
    else this.endWith([writeArray(messages)], 200);
  }

  /** Call it at intervals. Proxies and clients give up on a response that stays silent for long. */
  keepAlive(): void {
    if (this.wasQuiet && (this.isStream || this.canStream)) this.write(": keep-alive\n\n");
    this.wasQuiet = true;
  }

  /** Does that by a timer of its own, which the endpoint's thousands of replies share instead. */
  keepAliveUntilClosed(): void {
    const timer = setInterval(() => this.keepAlive(), KEEP_ALIVE_SECONDS * 1000);
    this.closed.on(() => clearInterval(timer));
  }

  cutOff(): void {
    this.response.destroy();
  }

  private endWith(message: string[], status: number): void {
    if (this.isOver) return;
    const pieces = this.isStream ? ["event: message\ndata: ", ...message, "\n\n"] : message;
    if (!this.isStream) {
      const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
      this.response.writeHead(status, ["content-type", "application/json", "content-length", `${length}`]);
    }
    const last = pieces.pop() ?? "";
    for (const piece of pieces) this.response.write(piece, RAW_ENCODING);
    this.response.end(last, RAW_ENCODING);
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
