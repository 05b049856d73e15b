import { homedir } from "node:os";
import { readConfig } from "../clients/config.ts";
import { type ClientId, ImportEntry, type ImportReport, listsOf } from "../domain/client-import.ts";
import { Fault } from "../domain/errors.ts";
import { maskedSettings } from "../domain/server-secrets.ts";
import { within } from "../domain/within.ts";
import { requestFor } from "./file/written-server.ts";
import type { Hub } from "./hub.ts";
import { ImportPlan, type Step } from "./import-plan.ts";
import type { Server } from "./server.ts";
import type { Servers } from "./servers.ts";

/** The next server starts when the last has connected, or after this long: no crowd at once, and none holds up the rest. */
const START_GAP_MS = 100;
/** No server has this id, so only a binding to everything grants it. */
const A_NEW_SERVER = "new";

interface ImportOptions {
  dryRun: boolean;
  client?: ClientId;
  source?: string;
  project?: string;
  home?: string;
  /** The addresses at which clients reach this hub. */
  hubUrls: string[];
}

/** Adds the servers of a client's config file. Resolves when their first attempts to connect have ended. */
export async function importServers(hub: Hub, text: string, options: ImportOptions): Promise<ImportReport> {
  const { servers, agents } = hub;
  const config = readConfig(text, options.client);
  const { source = config.format.name, home = homedir(), project, hubUrls } = options;
  const existing = servers.all.map(({ settings }) => settings);
  const { steps } = new ImportPlan(config, existing, { source, home, project, hubUrls });
  if (!options.dryRun) await createAll(servers, steps);

  const byName = new Map(servers.all.map((server) => [server.settings.name, server]));
  const entries = steps.map((step) => entryOf(step, byName.get(step.name)));
  const lists = listsOf(entries);
  const gainers = lists.created.length > 0 ? agents.all.filter(({ rules }) => rules.grantsServer(A_NEW_SERVER)) : [];
  return { ...lists, agents: gainers.map(({ settings }) => settings.name), client: config.format.id, entries };
}

/** The plan has made the hub's checks, so only a change since then, such as a name that was taken, can refuse one. */
async function createAll(servers: Servers, steps: Step[]): Promise<void> {
  const creations: Promise<unknown>[] = [];
  for (const step of steps) {
    if (step.outcome !== "create" || !step.settings) continue;
    const creation = servers.create(requestFor(step.settings)).catch((error: unknown) => {
      if (!(error instanceof Fault)) throw error;
      step.outcome = error.status === 409 ? "conflict" : "invalid";
      step.problems = [error.message];
    });
    creations.push(creation);
    await within(START_GAP_MS, Promise.allSettled([creation]));
  }
  await Promise.all(creations);
}

function entryOf({ settings, ...step }: Step, server: Server | undefined): ImportEntry {
  const isOwnServer = step.outcome === "create" || step.outcome === "exists";
  // The schema drops the fields that a preview does not have.
  return ImportEntry.parse({
    ...step,
    settings: settings ? maskedSettings(settings) : null,
    server: server && isOwnServer ? server.view() : null,
  });
}
