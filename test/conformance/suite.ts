import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import spawn from "cross-spawn";
import { parse } from "yaml";
import { provideProgram } from "../support/programs.ts";
import manifest from "./package.json" with { type: "json" };

const HERE = fileURLToPath(new URL(".", import.meta.url));
const PACKAGE = "@modelcontextprotocol/conformance";
const INSTALLED = join(HERE, "node_modules", PACKAGE);
const RUN_TIMEOUT_MS = 300_000;

export type Role = "server" | "client";

export interface Check {
  id: string;
  status: "SUCCESS" | "FAILURE" | "WARNING" | "SKIPPED" | "INFO";
  description: string;
  errorMessage?: string;
}

export interface Run {
  succeeded: boolean;
  /** By scenario. One that never finished has no entry. */
  checks: Map<string, Check[]>;
  /** What the suite's client command wrote, or else the suite itself. */
  errorOutput: string;
}

/** The official conformance suite, as a program. */
export class Suite {
  readonly #node: string;

  constructor(node: string) {
    this.#node = node;
  }

  /** Installs what is missing: the pinned version of the suite, and a Node that can run it. */
  static async provide(): Promise<Suite> {
    if ((await installedVersion()) !== manifest.dependencies[PACKAGE]) install();
    const isNewEnough = Number.parseInt(process.versions.node, 10) >= 22;
    return new Suite(isNewEnough ? process.execPath : await provideProgram("node", "nodejs=24"));
  }

  async scoredScenarios(role: Role, revision: string): Promise<string[]> {
    return parse(await readFile(join(INSTALLED, "requirements", `${revision}.yaml`), "utf8"))[role];
  }

  async run(role: Role, args: string[]): Promise<Run> {
    const results = await mkdtemp(join(tmpdir(), "toolyard-conformance-results-"));
    try {
      const ending = await this.#execute([role, ...args, "--output-dir", results]);
      return { ...ending, ...(await readResults(results)) };
    } finally {
      await rm(results, { recursive: true, force: true });
    }
  }

  #execute(args: string[]): Promise<Omit<Run, "checks">> {
    const options = { cwd: HERE, timeout: RUN_TIMEOUT_MS, maxBuffer: Number.POSITIVE_INFINITY };
    return new Promise((resolve) => {
      execFile(this.#node, [join(INSTALLED, "dist/index.js"), ...args], options, (error, _stdout, stderr) =>
        resolve({ succeeded: error === null, errorOutput: stderr }),
      );
    });
  }
}

async function installedVersion(): Promise<string | undefined> {
  const path = join(INSTALLED, "package.json");
  return existsSync(path) ? JSON.parse(await readFile(path, "utf8")).version : undefined;
}

function install(): void {
  // The Node that installs the suite may be older than the one that runs it.
  const args = ["ci", "--engine-strict=false", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  const { status } = spawn.sync("npm", [...args, "--prefix", HERE], { stdio: ["ignore", "ignore", "inherit"] });
  if (status !== 0) throw new Error(`npm could not install ${PACKAGE} in ${HERE}.`);
}

/** The suite writes a folder for each scenario, named `[server-]{scenario}-{time}`. */
async function readResults(folder: string): Promise<Pick<Run, "checks"> & Partial<Run>> {
  const results: Pick<Run, "checks"> & Partial<Run> = { checks: new Map() };
  for (const file of await readdir(folder, { recursive: true })) {
    const scenario = /^(?:server-)?(.+)-\d{4}-\d\d-\d\dT[^/]+\/checks\.json$/.exec(file.replaceAll("\\", "/"))?.[1];
    if (scenario) results.checks.set(scenario, JSON.parse(await readFile(join(folder, file), "utf8")));
    if (file.endsWith("stderr.txt")) results.errorOutput = await readFile(join(folder, file), "utf8");
  }
  return results;
}
