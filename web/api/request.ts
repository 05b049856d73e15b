import { createParser } from "eventsource-parser";
import { isRecord } from "../../src/domain/is-record.ts";
import { parseJson, tryParseJson } from "./json.ts";

type Method = "GET" | "POST" | "PUT" | "DELETE";

/** The hub's own refusal. Its message names the cause and the mend. */
class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** No answer came from the hub, although a proxy in front of it may have sent one. */
export class Unreachable extends Error {}

export function isRefusal(error: unknown, status: number): boolean {
  return error instanceof Refusal && error.status === status;
}

/** The path with those of the parameters that are set. */
export function withQuery(path: string, parameters: object): string {
  return `${path}?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`;
}

/** Gives the reply's `data`. A `Blob` is sent as it is, and any other body as JSON. */
export async function request<Data = null>(
  method: Method,
  path: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<Data> {
  const response = await send(method, path, body, signal);
  const text = await response.text();
  // Keeping every digit is slow. It matters in a tool's result, and not in the long lists.
  const reply = method === "GET" ? JSON.parse(text) : parseJson(text);
  return reply.data;
}

interface StreamOptions<Event> {
  body?: unknown;
  signal: AbortSignal;
  onEvent(event: Event): void;
}

/** Reads server-sent events until the stream ends. `EventSource` cannot send the header that a cookie needs. */
export async function stream<Event>(method: Method, path: string, options: StreamOptions<Event>): Promise<void> {
  const response = await send(method, path, options.body, options.signal);
  const parser = createParser({
    onEvent: ({ data }) => options.onEvent(JSON.parse(data)),
  });
  await response.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => parser.feed(text) }))
    .catch(asUnreachable);
}

async function send(method: Method, path: string, body: unknown, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(`api/v1${path}`, {
    method,
    headers: { "content-type": "application/json", "x-toolyard-console": "1" },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  }).catch(asUnreachable);
  if (response.ok) return response;
  const reply = tryParseJson(await response.text());
  throw isRecord(reply) && reply.msg ? new Refusal(response.status, String(reply.msg)) : new Unreachable();
}

/** `fetch` reports every network failure as a `TypeError`. */
function asUnreachable(error: unknown): never {
  throw error instanceof TypeError ? new Unreachable() : error;
}
