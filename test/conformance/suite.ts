import { execFile } from "node:child_process";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "yaml";
import { folderOf, HERE, providePrograms } from "./programs.ts";

const INSTALLED = folderOf("@modelcontextprotocol/conformance");
const RUN_TIMEOUT_MS = 300_000;

export type Role = "server" | "client";

export interface Check {
  id: string;
  status: "SUCCESS" | "FAILURE" | "WARNING" | "SKIPPED" | "INFO";
  description: string;
  errorMessage?: string;
}

export interface Run {
  /** By scenario. One that never finished has no entry. */
  checks: Map<string, Check[]>;
}

/** The official conformance suite, as a program. */
export class Suite {
  readonly #node: string;

  constructor(node: string) {
    this.#node = node;
  }

  static async provide(): Promise<Suite> {
    return new Suite(await providePrograms());
  }

  async scoredScenarios(role: Role, revision: string): Promise<string[]> {
    return parse(await readFile(join(INSTALLED, "requirements", `${revision}.yaml`), "utf8"))[role];
  }

  async run(role: Role, args: string[]): Promise<Run> {
    const results = await mkdtemp(join(tmpdir(), "toolyard-conformance-results-"));
    try {
      const errorOutput = await this.#execute([role, ...args, "--output-dir", results]);
      const checks = await readChecks(results);
      if (checks.size === 0) throw new Error(`The suite did not run:\n${errorOutput}`);
      return { checks };
    } finally {
      await rm(results, { recursive: true, force: true });
    }
  }

  /** Gives its stderr. */
  #execute(args: string[]): Promise<string> {
    const options = { cwd: HERE, timeout: RUN_TIMEOUT_MS, maxBuffer: Number.POSITIVE_INFINITY };
    return new Promise((resolve) => {
      execFile(this.#node, [join(INSTALLED, "dist/index.js"), ...args], options, (_error, _stdout, stderr) =>
        resolve(stderr),
      );
    });
  }
}

/** The suite writes a folder for each scenario, named `[server-]{scenario}-{time}`. */
async function readChecks(folder: string): Promise<Run["checks"]> {
  const checks: Run["checks"] = new Map();
  for (const file of await readdir(folder, { recursive: true })) {
    const scenario = /^(?:server-)?(.+)-\d{4}-\d\d-\d\dT[^/]+\/checks\.json$/.exec(file.replaceAll("\\", "/"))?.[1];
    if (scenario) checks.set(scenario, JSON.parse(await readFile(join(folder, file), "utf8")));
  }
  return checks;
}
