import type { ImportReport } from "../../src/domain/client-import.ts";
import { MIB } from "../../src/domain/limits.ts";
import { Hub } from "../gateways/toolyard.ts";
import { type Cost, costOf } from "../harness/cost.ts";
import { Scope } from "../harness/scope.ts";
import { median } from "../harness/statistics.ts";
import { claudeJson, fileOfServers } from "./files.ts";

const RUNS = 5;
const CASES = [
  { name: "~/.claude.json", text: claudeJson(10), servers: 20, limitMs: 1000 },
  { name: "500 servers", text: fileOfServers(500), servers: 500, limitMs: 1000 },
  { name: "5,000 servers", text: fileOfServers(5000), servers: 5000, limitMs: 10_000 },
];

/** A dry run on a new hub, so the time includes loading the parsers, and nothing is connected to. */
async function firstRead(scope: Scope, text: string, servers: number): Promise<Cost> {
  const hub = await Hub.start(scope);
  return costOf(hub.process, async () => {
    const { created } = await hub.api<ImportReport>("POST", "/mcp/servers/import?dryRun=true", text);
    if (created.length !== servers) throw new Error(`${created.length} of ${servers} servers were read`);
  });
}

const root = new Scope();
process.on("SIGINT", () => root.close().finally(() => process.exit(130)));
const rows: object[] = [];
for (const { name, text, servers, limitMs } of CASES) {
  const runs: Cost[] = [];
  for (let run = 0; run < RUNS; run++) runs.push(await root.within((scope) => firstRead(scope, text, servers)));
  const medianOf = (figure: keyof Cost): number => Math.round(median(runs.map((timing) => timing[figure])));
  rows.push({
    name,
    MiB: (text.length / MIB).toFixed(1),
    wallMs: medianOf("wallMs"),
    cpuMs: medianOf("cpuMs"),
    limitMs,
  });
  if (medianOf("wallMs") > limitMs) process.exitCode = 1;
}
console.table(rows);
