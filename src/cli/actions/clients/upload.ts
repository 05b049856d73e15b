import { existsSync } from "node:fs";
import { switchedOffIf } from "../../../clients/client.ts";
import { clientById } from "../../../clients/clients.ts";
import { type Config, configOf, readConfig } from "../../../clients/config.ts";
import { putAt, type Table } from "../../../clients/document.ts";
import type { Machine } from "../../../clients/machine.ts";
import { parseConfig } from "../../../clients/parse.ts";
import type { ImportReport } from "../../../domain/client-import.ts";
import { Fault } from "../../../domain/errors.ts";
import { isRecord } from "../../../domain/is-record.ts";
import type { ImportContext } from "../../../hub/import-plan.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { type ConfigFile, type FoundFile, readConfigText, shortPath } from "./config-files.ts";

/** What the hub is sent of one file. */
export interface Upload {
  file: string;
  /** Its `source` is such as `Cursor (~/.cursor/mcp.json)`. */
  origin: Omit<ImportContext, "hubUrls">;
  body: string;
  /** The body, as the hub reads it. */
  config: Config;
}

export interface FileReport extends ImportReport {
  file: string;
  source: string;
}

export async function send(hub: HubClient, upload: Upload, { dryRun }: { dryRun: boolean }): Promise<FileReport> {
  const { file, origin, body, config } = upload;
  const query = { ...origin, client: config.format.id ?? undefined, dryRun };
  const report = await hub.post<ImportReport>("/mcp/servers/import", { query, rawBody: body });
  return { ...report, file, source: origin.source };
}

/** A file that the user named may be anything that holds servers. */
export function uploadOfNamed(machine: Machine, file: ConfigFile): Upload {
  return uploadOf(machine, file, readConfig(readConfigText(file.path), file.client?.id));
}

/** A file that was found counts only for what its client would read in it. */
export function uploadOfFound(machine: Machine, file: FoundFile): Upload {
  return uploadOf(machine, file, configOf(documentIn(file.path), file.client));
}

/** Empty if there is no such file. */
function documentIn(path: string): Table {
  return existsSync(path) ? parseConfig(readConfigText(path)) : {};
}

/** Only the servers are sent. A client's file also holds its history and its own credentials. */
function uploadOf(machine: Machine, { path, project }: ConfigFile, { format, listings }: Config): Upload {
  const client = format.id ? clientById(format.id) : undefined;
  const isOff = client?.switchedOffElsewhere?.(readSideFile, machine, project);
  const excerpt: Table = client ? {} : { mcpServers: {} };
  for (const { key, path, fields } of listings) {
    putAt(excerpt, path, isRecord(fields) ? { ...fields, ...switchedOffIf(isOff?.(key) ?? false) } : fields);
  }
  const source = format.id ? `${format.name} (${shortPath(machine, path)})` : shortPath(machine, path);
  const body = JSON.stringify(excerpt);
  return { file: path, origin: { source, home: machine.home, project }, body, config: readConfig(body, client?.id) };
}

function readSideFile(path: string): Table {
  try {
    return documentIn(path);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw new Fault(400, `${path} says which of its servers are switched off, and cannot be read. ${error.message}`);
  }
}
