import type { ServerLogEntry } from "../../../domain/server.ts";
import { CliError } from "../../cli-error.ts";
import { inFlags } from "../../commands/in-flags.ts";
import { hubEvents } from "../../rest/events.ts";
import { findServer } from "../../rest/find.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { cyan, dim, type JsonOption, note, print, printJsonLine, report } from "../../terminal/output.ts";
import { localTime } from "../../terminal/words.ts";

export async function showLogs(
  hub: HubClient,
  name: string,
  options: JsonOption & { follow?: boolean },
): Promise<void> {
  const { id } = await findServer(hub, name);
  if (options.follow) return follow(hub, id, options.json ? printJsonLine : printEntry);
  const entries = await hub.get<ServerLogEntry[]>(`/mcp/servers/${id}/logs`);
  report(options, entries, () => {
    for (const entry of entries) printEntry(entry);
    if (entries.length === 0) note("It has logged nothing since the hub started.");
  });
}

/** The backlog is read once the stream is open, so no line is missed, and the lines that are in both are dropped. */
async function follow(hub: HubClient, id: string, show: (entry: ServerLogEntry) => void): Promise<void> {
  let backlog: ServerLogEntry[] = [];
  const isRepeat = (entry: ServerLogEntry): boolean => {
    const at = backlog.findIndex(({ time, message }) => time === entry.time && message === entry.message);
    backlog = at < 0 ? [] : backlog.slice(at + 1);
    return at >= 0;
  };
  for await (const event of hubEvents(hub, { query: { logs: id } })) {
    if (event.type === "ready") {
      backlog = await hub.get(`/mcp/servers/${id}/logs`);
      for (const entry of backlog) show(entry);
    } else if (event.type === "log") {
      for (const entry of event.entries) if (!isRepeat(entry)) show(entry);
    } else if (event.type === "server" && event.serverId === id && !event.server) {
      throw new CliError("The server was removed.");
    }
  }
}

function printEntry({ time, source, message }: ServerLogEntry): void {
  if (source === "hub") print(dim(localTime(time)), cyan(" hub    "), inFlags(message));
  else print(dim(localTime(time)), dim(" stderr "), message);
}
