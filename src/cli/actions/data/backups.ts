import { existsSync } from "node:fs";
import { open, stat } from "node:fs/promises";
import { SECRET_KEY_FILE } from "../../../store/data-folder.ts";
import { usageError } from "../../cli-error.ts";
import { fileProblem, writeWhole } from "../../files.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { requireConsent } from "../../terminal/ask.ts";
import { bold, type JsonOption, note, print, report } from "../../terminal/output.ts";
import { withProgress } from "../../terminal/progress.ts";
import { localTime, size } from "../../terminal/words.ts";

export async function backUp(
  hub: HubClient,
  path: string | undefined,
  options: JsonOption & { force?: boolean },
): Promise<void> {
  const file = path ?? `toolyard-${localTime(new Date().toISOString()).replace(/[ :]/g, "-")}.db`;
  if (existsSync(file) && !options.force)
    throw usageError(`${file} exists. Name a new file, or add --force to replace it.`);
  await withProgress("Backing up", download(hub, file));
  const bytes = (await stat(file)).size;
  report(options, { file, bytes }, () => print("Saved ", bold(file), ` (${size(bytes)}).`));
  note(
    `It opens only with the hub's secret key: TOOLYARD_SECRET_KEY, or else the file ${SECRET_KEY_FILE} in the hub's data folder. ` +
      "Keep a copy of the key, apart from the backup.",
  );
}

export async function restore(hub: HubClient, path: string, options: JsonOption & { yes?: boolean }): Promise<void> {
  const file = await open(path).catch(fileProblem("read", path));
  try {
    if (!(await file.stat()).isFile()) throw usageError(`${path} is not a file.`);
    await requireConsent(`Replace all data of the hub at ${hub.address.url} with that of ${path}?`, options);
    const rawBody = file.createReadStream({ autoClose: false });
    await withProgress("Restoring", hub.post("/restore", { rawBody, contentType: "application/octet-stream" }));
  } finally {
    await file.close();
  }
  report(options, null, () => print("Restored ", bold(path), "."));
}

async function download(hub: HubClient, file: string): Promise<void> {
  const response = await hub.open("GET", "/backup", { patienceMs: 0 });
  await writeWhole(file, hub.chunksOf(response), 0o600).finally(() => response.destroy());
}
