import { existsSync } from "node:fs";
import type { Client, HubAccess } from "../../../clients/client.ts";
import { editConfig } from "../../../clients/edit/edit-config.ts";
import { hubEntryPath } from "../../../clients/hub-entry.ts";
import type { Machine } from "../../../clients/machine.ts";
import { parseConfig } from "../../../clients/parse.ts";
import type { ImportEntry } from "../../../domain/client-import.ts";
import { codeOf, Fault, messageOf } from "../../../domain/errors.ts";
import { CliError } from "../../cli-error.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { mainFile, readConfigText, shortPath } from "./config-files.ts";
import { saveFile } from "./save-file.ts";
import { send, uploadOfFound } from "./upload.ts";

/** The user's own config file of one client, which may not exist yet. */
export class ClientFile {
  readonly path: string;
  readonly shortPath: string;

  constructor(
    private readonly machine: Machine,
    private readonly client: Client,
  ) {
    this.path = mainFile(machine, client);
    this.shortPath = shortPath(machine, this.path);
  }

  /** Throws if the hub's entry cannot be added, while there is no agent or key to take back. */
  checkEditable(access: HubAccess): void {
    this.explained(() => this.edited(existsSync(this.path) ? readConfigText(this.path) : "", access, []));
  }

  /** Its entries, each with the hub's server for it. */
  async entries(hub: HubClient): Promise<ImportEntry[]> {
    const upload = this.explained(() => uploadOfFound(this.machine, { path: this.path, client: this.client }));
    return (await send(hub, upload, { dryRun: true })).entries;
  }

  /** Gives the path of the backup. */
  save(access: HubAccess, removed: ImportEntry[]): string | null {
    return this.explained(() => saveFile(this.path, (text) => this.edited(text, access, removed)));
  }

  private edited(text: string, access: HubAccess, removed: ImportEntry[]): string {
    const put = { path: hubEntryPath(this.client, parseConfig(text)), entry: this.client.hubEntry(access) };
    return editConfig(this.client, text, { put, remove: removed.map(({ path }) => path) });
  }

  private explained<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Fault) && !codeOf(error)) throw error;
      const mend = "Without --write, the entry is printed for you to paste.";
      throw new CliError(`${this.shortPath} was not changed. ${messageOf(error)}\n${mend}`);
    }
  }
}
