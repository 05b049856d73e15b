import type { ClientId } from "../domain/client-import.ts";
import { Fault } from "../domain/errors.ts";
import { isRecord } from "../domain/is-record.ts";
import { type Format, mainSection, type Section } from "./client.ts";
import { CLIENTS, clientById } from "./clients.ts";
import { putAt, type Table, valueAt } from "./document.ts";
import { anyClient, pastedEntries } from "./formats/any-client.ts";
import { opencode } from "./formats/opencode.ts";
import { parseConfig } from "./parse.ts";

const MAX_ENTRIES = 10_000;

/** A server as a file lists it. */
export interface Listing {
  /** Its name in the file. */
  key: string;
  /** Ends in `key`. */
  path: string[];
  project: string | undefined;
  fields: unknown;
}

export interface Config {
  format: Format;
  listings: Listing[];
}

/** Finds the servers in a config file. Unless its client is known, its content tells how it is read. */
export function readConfig(text: string, clientId?: ClientId): Config {
  const document = parseConfig(text);
  const client = clientId ? clientById(clientId) : CLIENTS.find(({ recognises }) => recognises(document));
  const own = configOf(document, client ?? anyClient);
  if (own.listings.length > 0) return own;

  const entries = pastedEntries(document);
  if (entries) {
    const format = client ?? (opencode.recognises({ mcp: entries }) ? opencode : anyClient);
    return configOf(putAt({}, mainSection(format, {}), entries), format);
  }
  if (client || "mcpServers" in document) return own;
  throw new Fault(400, 'The file lists no MCP servers. It needs a table of them, such as "mcpServers", or one entry.');
}

/** The servers that stand where this format has them. */
export function configOf(document: Table, format: Format): Config {
  const listings = format.sections(document).flatMap((section) => listingsOf(document, section));
  if (listings.length > MAX_ENTRIES) throw new Fault(413, `The file lists over ${MAX_ENTRIES} servers. Split it.`);
  return { format, listings };
}

function listingsOf(document: Table, { path, project, additions }: Section): Listing[] {
  const table = valueAt(document, path) ?? {};
  if (!isRecord(table) && !(Array.isArray(table) && table.length === 0)) {
    throw new Fault(400, `${path.join(".")}: must be an object that has each server under its name.`);
  }
  return Object.entries(table).map(([key, fields]) => ({
    key,
    path: [...path, key],
    project,
    fields: isRecord(fields) ? { ...fields, ...additions?.(key) } : fields,
  }));
}
