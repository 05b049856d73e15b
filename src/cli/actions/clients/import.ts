import { resolve } from "node:path";
import { Machine } from "../../../clients/machine.ts";
import { Fault } from "../../../domain/errors.ts";
import { ExitCode, usageError } from "../../cli-error.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { requireConsent } from "../../terminal/ask.ts";
import { type JsonOption, note, printJson, red } from "../../terminal/output.ts";
import { withProgress } from "../../terminal/progress.ts";
import { count } from "../../terminal/words.ts";
import { clientNamed } from "./client-named.ts";
import { findConfigFiles, identify, shortPath } from "./config-files.ts";
import { isLeftOut, printPlan, printResults } from "./import-output.ts";
import { planOf, summaryOf } from "./import-reports.ts";
import { type FileReport, send, type Upload, uploadOfFound, uploadOfNamed } from "./upload.ts";

interface ImportOptions extends JsonOption {
  yes?: boolean;
  dryRun?: boolean;
  client?: string;
  project?: string;
}

export async function importFiles(hub: HubClient, files: string[], options: ImportOptions): Promise<void> {
  if (options.json && !options.yes && !options.dryRun) throw usageError("With --json, add --yes or --dry-run.");
  if (options.project && files.length === 0) throw usageError("--project is for files that you name. Name one.");
  const machine = new Machine();
  const uploads = files.length > 0 ? namedUploads(machine, files, options) : foundUploads(machine, options);
  const plan = await planOf(hub, uploads);
  const { created } = summaryOf(plan);
  if (!options.json) printPlan(plan);

  let reports = plan;
  if (!options.dryRun && created.length > 0) {
    await requireConsent(`Add ${count(created.length, "server")} to the hub?`, options);
    reports = await importAll(hub, uploads);
    if (!options.json) printResults(reports);
  }
  if (options.json) printJson(summaryOf(reports));

  const isPartial = reports.some(({ entries }) => entries.some(({ outcome }) => isLeftOut(outcome)));
  if (isPartial && !options.dryRun) process.exitCode = ExitCode.failed;
}

/** One that cannot be read stops the command before anything has changed. */
function namedUploads(machine: Machine, paths: string[], options: ImportOptions): Upload[] {
  const stated = {
    ...(options.client && { client: clientNamed(options.client) }),
    ...(options.project && { project: resolve(options.project) }),
  };
  return paths.map((path) => {
    try {
      return uploadOfNamed(machine, { ...identify(machine, path), ...stated });
    } catch (error) {
      throw error instanceof Fault ? usageError(`${path}: ${error.message}`) : error;
    }
  });
}

/** One client's broken file does not keep the others' servers out. */
function foundUploads(machine: Machine, options: ImportOptions): Upload[] {
  const only = options.client && clientNamed(options.client);
  const files = findConfigFiles(machine, process.cwd()).filter(({ client }) => !only || client === only);
  return files.flatMap((file) => {
    try {
      const upload = uploadOfFound(machine, file);
      return upload.config.listings.length > 0 ? [upload] : [];
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      note(red(`Left out ${shortPath(machine, file.path)}: ${error.message}`));
      process.exitCode = ExitCode.failed;
      return [];
    }
  });
}

/** One file after the other, so that the first to use a name gets it, as in the plan. */
async function importAll(hub: HubClient, uploads: Upload[]): Promise<FileReport[]> {
  const reports: FileReport[] = [];
  for (const upload of uploads) {
    reports.push(
      await withProgress(`Starting the servers of ${upload.origin.source}`, send(hub, upload, { dryRun: false })),
    );
  }
  return reports;
}
