import type { ServerResponse } from "node:http";
import { Fault } from "../domain/errors.ts";
import { MIB } from "../domain/limits.ts";
import type { Logger } from "../domain/logger.ts";
import { Reply } from "../gateway/reply.ts";
import { encode, RAW_ENCODING } from "../protocol/raw-json.ts";

const KEEP_ALIVE_MS = 10_000;
const MAX_UNSENT_BYTES = 16 * MIB;

/** Aborted when the client leaves before its answer. */
export function untilDropped(response: ServerResponse): AbortController {
  const controller = new AbortController();
  const drop = (): void => controller.abort(new Fault(400, "The turn was cancelled: its request was dropped."));
  if (response.destroyed) drop();
  response.on("close", () => response.writableEnded || drop());
  return controller;
}

/** What to tell the client of a failure. One that was not expected goes to the log. */
export function failureOf(error: unknown, logger: Logger): { code: number; msg: string } {
  if (error instanceof Fault) return { code: error.status, msg: error.message };
  logger.error({ err: error }, "A turn failed in the hub.");
  return { code: 500, msg: "The hub failed. Its log has the cause." };
}

/** A turn's server-sent events. It opens with the first, so that a failure before that still gets its HTTP status. */
export class TurnStream {
  private readonly reply: Reply;

  constructor(private readonly response: ServerResponse) {
    this.reply = new Reply(response);
    const timer = setInterval(() => this.reply.keepAlive(), KEEP_ALIVE_MS);
    if (response.destroyed) clearInterval(timer);
    this.reply.closed.on(() => clearInterval(timer));
  }

  get isOpen(): boolean {
    return this.response.headersSent;
  }

  send(event: { type: string }): void {
    this.reply.openStream();
    this.reply.send(encode(event), event.type);
  }

  /** An event with no name, as OpenAI's format has them. `data` is ASCII or `RawJson`. */
  sendData(data: string): void {
    this.reply.openStream();
    if (this.reply.unsentBytes > MAX_UNSENT_BYTES) this.reply.cutOff();
    else if (!this.response.writableEnded) this.response.write(`data: ${data}\n\n`, RAW_ENCODING);
  }

  end(): void {
    this.reply.finish();
  }
}
