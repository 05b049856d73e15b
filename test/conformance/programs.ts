import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import spawn from "cross-spawn";
import { provideProgram } from "../support/programs.ts";
import manifest from "./package.json" with { type: "json" };

export const HERE = fileURLToPath(new URL(".", import.meta.url));

export const folderOf = (name: string): string => join(HERE, "node_modules", name);

/** Installs the pinned programs of this folder if they are missing, and gives a Node that can run them. */
export async function providePrograms(): Promise<string> {
  if (Object.entries(manifest.dependencies).some(([name, version]) => installedVersion(name) !== version)) install();
  const isNewEnough = Number.parseInt(process.versions.node, 10) >= 22;
  return isNewEnough ? process.execPath : provideProgram("node", "nodejs=24");
}

function installedVersion(name: string): string | undefined {
  const path = join(folderOf(name), "package.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).version : undefined;
}

function install(): void {
  // The Node that installs them may be older than the one that runs them.
  const args = ["ci", "--engine-strict=false", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  const { status } = spawn.sync("npm", [...args, "--prefix", HERE], { stdio: ["ignore", "ignore", "inherit"] });
  if (status !== 0) throw new Error(`npm could not install the packages of ${HERE}.`);
}
