import { type ImportReport, listsOf } from "../../../domain/client-import.ts";
import { nameKey } from "../../../domain/names.ts";
import { DEFAULT_SERVER_SETTINGS, type ServerView } from "../../../domain/server.ts";
import { ImportPlan, type Step } from "../../../hub/import-plan.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { type FileReport, send, type Upload } from "./upload.ts";

interface Summary extends Pick<ImportReport, "created" | "skipped" | "problems" | "agents"> {
  files: Pick<FileReport, "file" | "client" | "entries">[];
}

/**
 * The hub plans each file as if it were the only one. So what the files make of each other is planned here, in the
 * hub's own way, and the hub has the last word on the names that it holds already.
 */
export async function planOf(hub: HubClient, uploads: Upload[]): Promise<FileReport[]> {
  const servers = await hub.get<ServerView[]>("/mcp/servers");
  const held = new Set(servers.map(({ name }) => nameKey(name)));
  const existing = servers.map(({ name, alias }) => ({ ...DEFAULT_SERVER_SETTINGS, name, alias }));
  const reports: FileReport[] = [];
  for (const upload of uploads) {
    const report = await send(hub, upload, { dryRun: true });
    const { steps } = new ImportPlan(upload.config, existing, { ...upload.origin, hubUrls: [hub.address.url] });
    const entries = report.entries.map((entry, at) => {
      if (entry.outcome === "self" || held.has(nameKey(entry.name))) return entry;
      const { settings, ...verdict } = steps[at] as Step;
      if (settings && verdict.outcome === "create") existing.push(settings);
      return { ...entry, ...verdict };
    });
    reports.push({ ...report, entries });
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
