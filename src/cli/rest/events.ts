import type { IncomingMessage } from "node:http";
import { createParser } from "eventsource-parser";
import type { HubEvent } from "../../domain/event.ts";
import { CliError, ExitCode } from "../cli-error.ts";
import type { HubClient, RequestOptions } from "./hub-client.ts";

/** The data of each server-sent event in a reply. */
export async function* eventsIn<Event>(hub: HubClient, response: IncomingMessage): AsyncGenerator<Event> {
  const events: Event[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(JSON.parse(data)) });
  const decoder = new TextDecoder();
  for await (const chunk of hub.chunksOf(response)) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    yield* events.splice(0);
  }
}

/** The hub's events, from `ready` on. Only the reader may end them: if the hub does, that is an error. */
export async function* hubEvents(hub: HubClient, options?: RequestOptions): AsyncGenerator<HubEvent> {
  yield* eventsIn<HubEvent>(hub, await hub.open("GET", "/events", options));
  throw new CliError(`The hub at ${hub.address.url} has stopped, or the token was revoked.`, ExitCode.noHub);
}
