import type { ServerLogEntry } from "../../domain/server.ts";
import { EVENT_BATCH_MS } from "../../oversight/event-feed.ts";
import { decode, encodeFields, type Fields } from "../../protocol/raw-json.ts";
import type { Supervisor } from "../../upstream/supervisor.ts";
import type { Following } from "../source.ts";

/** What the home does for other replicas, each for one server. */
export const HomeService = { call: "server call", errand: "server errand" } as const;

/** Goes on until it is ended. */
export type Feed = { kind: "updates"; agentId: string; uri: string } | { kind: "log lines" };

/** What a replica wants of the home's connection to a server, other than a call. */
export type Errand = Feed | { kind: "recent log" } | { kind: "resources"; agentId: string; mustReread: boolean };

/** Follows a feed of this replica's own connection. */
export function followHere({ lanes, log }: Supervisor, feed: Feed, listener: (item: Fields) => void): Following {
  if (feed.kind === "updates") return lanes.watch(feed.agentId, feed.uri, listener);
  let newLines = 0;
  let timer: NodeJS.Timeout | undefined;
  const send = (): void => {
    listener(encodeFields({ entries: log.recent().slice(-newLines) }));
    newLines = 0;
  };
  const stop = log.grew.on(() => {
    if (newLines++ === 0) timer = setTimeout(send, EVENT_BATCH_MS);
  });
  const end = (): void => {
    stop();
    clearTimeout(timer);
  };
  return { agreed: Promise.resolve(), end };
}

export function logEntriesIn(fields: Fields): ServerLogEntry[] {
  return decode(fields.get("entries")) as ServerLogEntry[];
}
