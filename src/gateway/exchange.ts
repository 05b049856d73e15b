import type { IncomingHttpHeaders } from "node:http";
import type { Signal } from "../domain/signal.ts";
import type { Identity } from "../hub/keys.ts";
import type { Reply } from "./reply.ts";

/** One authenticated HTTP request to the endpoint, and its reply. */
export interface Exchange {
  readonly identity: Identity;
  readonly headers: IncomingHttpHeaders;
  readonly reply: Reply;
  /** Fires when the hub ends the exchange: its key is no longer valid, or the hub is stopping. */
  readonly ended: Signal;
}

export function headerOf({ headers }: Exchange, name: string): string | undefined {
  return headers[name] as string | undefined;
}
