import { isDeepStrictEqual } from "node:util";
import { type ImportEntry, type ImportReport, listsOf } from "../../domain/client-import.ts";
import { nameKey } from "../../domain/names.ts";
import type { HubClient } from "../rest/hub-client.ts";
import { type FileReport, send, type Upload } from "./upload.ts";

export interface Summary extends Pick<ImportReport, "created" | "skipped" | "problems" | "agents"> {
  files: Pick<FileReport, "file" | "client" | "entries">[];
}

/** The hub plans each file as if it were the only one, so a name that an earlier file takes is settled here. */
export async function planOf(hub: HubClient, uploads: Upload[]): Promise<FileReport[]> {
  const reports = await Promise.all(uploads.map((upload) => send(hub, upload, { dryRun: true })));
  const firsts = new Map<string, { entry: ImportEntry; source: string }>();
  for (const { entries, source } of reports) {
    for (const entry of entries.filter(({ outcome }) => outcome === "create")) {
      const first = firsts.get(nameKey(entry.name));
      if (first) Object.assign(entry, asRepeat(entry, first.entry, first.source));
      else firsts.set(nameKey(entry.name), { entry, source });
    }
  }
  return reports;
}

export function summaryOf(reports: FileReport[]): Summary {
  return {
    ...listsOf(reports.flatMap(({ entries }) => entries)),
    agents: [...new Set(reports.flatMap(({ agents }) => agents))],
    files: reports.map(({ file, client, entries }) => ({ file, client, entries })),
  };
}

function asRepeat(entry: ImportEntry, first: ImportEntry, source: string): Pick<ImportEntry, "outcome" | "problems"> {
  const isSame = isDeepStrictEqual({ ...entry.settings, enabled: true }, { ...first.settings, enabled: true });
  if (isSame) return { outcome: "exists", problems: [] };
  return { outcome: "conflict", problems: [`${source} has this name with other settings. To have both, rename one.`] };
}
