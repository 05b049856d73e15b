import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import envPaths from "env-paths";
import { messageOf, StartupError } from "../domain/errors.ts";
import type { Logger } from "../domain/logger.ts";

export const FOLDER_ADVICE = "Check that the data folder is writable and that its disk has room.";
const RETRY_MS = 1000;

export function defaultDataDir(): string {
  return envPaths("toolyard", { suffix: "" }).data;
}

/** One-line files in the data folder that only its owner can read. */
export class DataFolder {
  constructor(readonly path: string) {}

  create(): void {
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
  }

  pathOf(name: string): string {
    return join(this.path, name);
  }

  read(name: string): string | undefined {
    return (existsSync(this.pathOf(name)) && readFileSync(this.pathOf(name), "utf8").trim()) || undefined;
  }

  /** The file is whole or absent, even after a crash. */
  write(name: string, line: string): string {
    const draft = this.pathOf(`${name}.draft`);
    try {
      writeFileSync(draft, `${line}\n`, { mode: 0o600, flush: true });
      renameSync(draft, this.pathOf(name));
      return line;
    } catch (error) {
      throw new StartupError(`Could not write ${this.pathOf(name)}: ${messageOf(error)}. ${FOLDER_ADVICE}`);
    } finally {
      rmSync(draft, { force: true });
    }
  }

  /**
   * Keeps a file that the hub can do without, until the function that this gives is called. While the disk takes no
   * writes the file is absent, so that none from an earlier run can pass for it.
   */
  keep(name: string, line: string, logger: Logger): () => Promise<void> {
    let retry: NodeJS.Timeout | undefined;
    const attempt = (): void => {
      try {
        rmSync(this.pathOf(name), { force: true });
        this.write(name, line);
      } catch (error) {
        if (!retry) logger.warn({ cause: messageOf(error) }, `The hub goes on without ${name}, and keeps trying.`);
        retry = setTimeout(attempt, RETRY_MS);
      }
    };
    attempt();
    return async () => {
      clearTimeout(retry);
      // A folder that has become read-only must not keep the hub from stopping.
      await rm(this.pathOf(name)).catch(() => {});
    };
  }
}

export const ADMIN_TOKEN_FILE = "admin-token";
export const SECRET_KEY_FILE = "secret-key";
/** Where the local CLI finds the hub. */
export const HUB_URL_FILE = "hub-url";
