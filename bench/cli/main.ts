import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";
import { freePort, MeasuredProcess } from "../harness/process.ts";
import { median } from "../harness/statistics.ts";

const TOOLYARD = fileURLToPath(new URL("../../dist/toolyard.js", import.meta.url));
const ROUNDS = 21;

interface Case {
  name: string;
  args: string[];
  /** The most that it may take, in bare starts of Node. */
  limit?: number;
}

function writeHubFile(path: string, serverCount: number): string {
  const servers = Array.from({ length: serverCount }, (_, index) => ({
    name: `server-${index}`,
    command: "node",
    args: ["main.js", "--port", `${index}`],
    enabled: false,
  }));
  writeFileSync(path, stringify({ version: 1, servers }));
  return path;
}

/** The cases take turns, so that a change in the machine's load falls on all alike. */
function medianTimes(cases: Case[], env: NodeJS.ProcessEnv): number[] {
  const times = cases.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, { args }] of cases.entries()) {
      const start = performance.now();
      execFileSync(process.execPath, args, { env });
      times[at]?.push(performance.now() - start);
    }
  }
  return times.map(median);
}

function report(cases: Case[], times: number[]): void {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`);
  for (const [at, { name, limit }] of cases.entries()) {
    const time = times[at] ?? Number.NaN;
    const ratio = time / (times[0] ?? Number.NaN);
    const isMet = limit === undefined || ratio < limit;
    const verdict = limit ? `  target under ${limit}×: ${isMet ? "met" : "MISSED"}` : "";
    console.log(`${name.padEnd(30)}${time.toFixed(0).padStart(6)} ms${ratio.toFixed(1).padStart(7)}×${verdict}`);
    if (!isMet) process.exitCode = 1;
  }
}

const folder = mkdtempSync(join(tmpdir(), "toolyard-bench-"));
const port = await freePort();
const env = { TOOLYARD_DATA_DIR: folder };
const hub = new MeasuredProcess([TOOLYARD, "serve", "--port", `${port}`], env);
try {
  await hub.untilServing(`http://127.0.0.1:${port}/readyz`);
  const hubFile = writeHubFile(join(folder, "hub.yaml"), 500);
  const cases: Case[] = [
    { name: "node -e 0", args: ["-e", "0"] },
    { name: "--help", args: [TOOLYARD, "--help"], limit: 3 },
    { name: "status", args: [TOOLYARD, "status"], limit: 3 },
    { name: "server list", args: [TOOLYARD, "server", "list"] },
    { name: "call current_time", args: [TOOLYARD, "call", "current_time"] },
    { name: "apply --dry-run, 500 servers", args: [TOOLYARD, "apply", hubFile, "--dry-run"] },
  ];
  report(cases, medianTimes(cases, env));
} finally {
  await hub.stop();
  rmSync(folder, { recursive: true, force: true });
}
