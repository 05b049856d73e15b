import type { ServerLogEntry } from "../../domain/server.ts";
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
  return { agreed: Promise.resolve(), end: log.follow((entries) => listener(encodeFields({ entries }))) };
}

export function logEntriesIn(fields: Fields): ServerLogEntry[] {
  return decode(fields.get("entries")) as ServerLogEntry[];
}
