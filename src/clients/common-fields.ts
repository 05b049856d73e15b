import { Fault } from "../domain/errors.ts";
import type { ServerSettings } from "../domain/server.ts";
import { ARGUMENTS, type Draft, DURATION, HEADERS, NAMES, SWITCH, TEXT, VARIABLES } from "./draft.ts";
import { readOAuthFields } from "./oauth-fields.ts";

type Transport = ServerSettings["transport"];

const TRANSPORTS: ReadonlyMap<string, Transport> = new Map([
  ["stdio", "stdio"],
  ["local", "stdio"],
  ["sse", "sse"],
  ["http", "streamable_http"],
  ["streamablehttp", "streamable_http"],
]);
/** Cline's longest timeout. A larger number is in milliseconds. */
const MAX_TIMEOUT_IN_SECONDS = 3600;

/** Reads the fields that mean the same to every client that has them. */
export function readCommonFields(draft: Draft): void {
  const { settings } = draft;
  const isOff = [draft.take("disabled", SWITCH) === true, draft.take("enabled", SWITCH) === false];
  if (isOff.includes(true)) settings.enabled = false;
  settings.description = draft.take("description", TEXT) || null;
  settings.includeTools = draft.take("includeTools", NAMES) ?? null;
  const excluded = ["excludeTools", "disabledTools"].flatMap((field) => draft.take(field, NAMES) ?? []);
  settings.excludeTools = excluded.length > 0 ? excluded : null;
  const isInMilliseconds = (DURATION.safeParse(draft.unread.get("timeout")).data ?? 0) > MAX_TIMEOUT_IN_SECONDS;
  draft.takeTimeout("timeout", "readTimeoutSeconds", isInMilliseconds ? 1000 : 1);

  draft.rename("serverUrl", "url");
  if (draft.unread.has("httpUrl")) draft.unread.set("type", "http");
  draft.rename("httpUrl", "url");
  settings.transport = transportOf(draft);
  if (settings.transport === "stdio") readProcess(draft);
  else readRemote(draft);
}

function transportOf(draft: Draft): Transport {
  const [type] = ["type", "transportType", "transport"].flatMap((field) => draft.take(field, TEXT) ?? []);
  const { command, url } = Object.fromEntries(draft.unread);
  if (!command && !url) throw new Fault(400, "It has neither a command nor a url. Give it one of them.");
  if (type === undefined && command) return "stdio";
  const endsInSse = typeof url === "string" && /^[^?#]*\/sse\/?([?#]|$)/.test(url);
  if (type === undefined || type === "remote") return endsInSse ? "sse" : "streamable_http";
  const transport = TRANSPORTS.get(type.toLowerCase().replace(/[-_]/g, ""));
  if (!transport) throw new Fault(400, "type: the hub speaks stdio, http and sse, and this is none of them.");
  return transport;
}

function readProcess(draft: Draft): void {
  const { settings } = draft;
  settings.command = draft.take("command", TEXT)?.trim() ?? null;
  settings.args = draft.take("args", ARGUMENTS) ?? [];
  settings.env = { ...settings.env, ...draft.take("env", VARIABLES) };
  settings.cwd = draft.take("cwd", TEXT) || null;
  if (draft.take("envFile", TEXT)) {
    draft.hold("envFile: the hub reads no such file. Add its variables to the server's env, then enable it.");
  }
}

function readRemote(draft: Draft): void {
  const { settings } = draft;
  settings.url = draft.take("url", TEXT)?.trim() ?? null;
  settings.headers = { ...draft.take("headers", HEADERS), ...settings.headers };
  readOAuthFields(draft);
}
