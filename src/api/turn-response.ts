import type { ServerResponse } from "node:http";
import { Fault } from "../domain/errors.ts";
import { Reply } from "../gateway/reply.ts";
import { encode } from "../protocol/raw-json.ts";

/** Aborted when the client leaves before its answer. */
export function untilDropped(response: ServerResponse): AbortController {
  const controller = new AbortController();
  const drop = (): void => controller.abort(new Fault(400, "The turn was cancelled: its request was dropped."));
  if (response.destroyed) drop();
  response.on("close", () => response.writableEnded || drop());
  return controller;
}

/** A turn's server-sent events. It opens with the first, so that a failure before that still gets its HTTP status. */
export class TurnStream {
  private readonly reply: Reply;

  constructor(private readonly response: ServerResponse) {
    this.reply = new Reply(response);
    this.reply.keepAliveUntilClosed();
  }

  get isOpen(): boolean {
    return this.response.headersSent;
  }

  send(event: { type: string }): void {
    this.reply.openStream();
    this.reply.send(encode(event), event.type);
  }

  /** As OpenAI's format has its events. */
  sendData(data: string): void {
    this.reply.sendUnnamed(data);
  }

  end(): void {
    this.reply.finish();
  }
}
