import { finished } from "node:stream/promises";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { MAX_SERVER_MESSAGE_BYTES } from "../../domain/limits.ts";
import { ConnectionError } from "../connection-error.ts";
import { diagnoses } from "../diagnoses.ts";
import { LineSplitter } from "../line-splitter.ts";
import type { HttpResponse } from "./http-client.ts";

export const EVENT_STREAM = "text/event-stream";
const MAX_LINE_BYTES = MAX_SERVER_MESSAGE_BYTES + "data: \r".length;

export interface EventHandlers {
  /** The event's data is bytes, one to a character. */
  event(event: EventSourceMessage): void;
  oversized(head: string, tail: string): void;
  retry?(ms: number): void;
}

/** Reads server-sent events until the stream ends. Lines are bounded first, so one huge event harms no other. */
export function readEvents({ body }: HttpResponse, handlers: EventHandlers): Promise<void> {
  const parser = createParser({
    onEvent: handlers.event,
    onRetry: handlers.retry,
    maxBufferSize: MAX_LINE_BYTES,
    onError: ({ type }) => {
      if (type === "max-buffer-size-exceeded") body.destroy(new ConnectionError(diagnoses.tooLarge()));
    },
  });
  const lines = new LineSplitter(MAX_LINE_BYTES, {
    line: (line) => {
      if (!body.destroyed) parser.feed(`${line}\n`);
    },
    oversized: (head, tail) => handlers.oversized(head.replace(/^data:/, ""), tail),
  });
  return finished(body.on("data", (chunk: Buffer) => lines.push(chunk)));
}

export function isMessage({ event, data }: EventSourceMessage): boolean {
  return (event ?? "message") === "message" && data !== "";
}
