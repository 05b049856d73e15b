import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Libsql from "libsql";
import { FakeServer } from "../support/fake-server.ts";
import { TestHub } from "../support/hub.ts";
import { descendantsOf, isAlive } from "../support/processes.ts";
import { Dice } from "./dice.ts";
import { comesTrue, type Findings } from "./findings.ts";

/** What to post to each path. */
const WRITES = {
  "/agents": (name: string) => ({ name }),
  "/mcp/servers": (name: string) => ({ name, command: "none", enabled: false, envJson: { TOKEN: name } }),
};

/** Kills the hub with SIGKILL, again and again, while admins write and a stubborn server is being replaced. */
export async function hubKills({ seed, kills }: { seed: string; kills: number }): Promise<Findings> {
  const dice = new Dice(seed);
  const fake = await FakeServer.start({ stubborn: true });
  const hub = await TestHub.start();
  const violations: string[] = [];
  const acknowledged: [path: string, name: string][] = [];
  let slowestMs = 0;

  const keepWriting = async (path: keyof typeof WRITES, prefix: string) => {
    for (let count = 0; ; count++) {
      const reply = await hub.request("POST", path, WRITES[path](`${prefix}-${count}`)).catch(() => undefined);
      if (!reply) return;
      if (reply.code === 200) acknowledged.push([path, reply.data.name]);
      else violations.push(`A write got ${reply.code}: ${reply.msg}`);
    }
  };

  try {
    const { id } = await hub.addServer({ name: "stubborn", ...fake.settings });
    for (let kill = 1; kill <= kills; kill++) {
      await comesTrue(() => fake.processes().length >= 3);
      const before = acknowledged.length;
      const writers = (["/agents", "/mcp/servers"] as const).flatMap((path) =>
        ["a", "b"].map((writer) => keepWriting(path, `${writer}${kill}`)),
      );
      await comesTrue(() => acknowledged.length > before);
      const swap = hub.request("POST", `/mcp/servers/${id}/refresh`).catch(() => {});
      await sleep(dice.below(200));

      const tree = descendantsOf(hub.process.pid!);
      const killedAt = Date.now();
      await Promise.all([hub.stop("SIGKILL"), swap, ...writers]);
      if (!(await comesTrue(() => !tree.some(isAlive) && fake.processes().length === 0)))
        violations.push(`A process outlived kill ${kill}`);
      slowestMs = Math.max(slowestMs, Date.now() - killedAt);

      await hub.start();
      violations.push(...(await lostWrites(hub, acknowledged)));
    }
    await hub.stop();
    violations.push(...damageIn(hub.dataDir));
  } finally {
    await hub.dispose();
    await fake.dispose();
  }
  const figures = [
    { name: "Acknowledged writes", value: acknowledged.length, unit: "" },
    { name: "Longest life of a process after the hub's death", value: slowestMs, unit: "ms", limit: 5000 },
  ];
  return { violations, figures };
}

async function lostWrites(hub: TestHub, acknowledged: [string, string][]) {
  const stored = new Set<string>();
  for (const path of Object.keys(WRITES))
    for (const { name } of await hub.api("GET", path)) stored.add(`${path} ${name}`);
  return acknowledged
    .map((write) => write.join(" "))
    .filter((write) => !stored.has(write))
    .map((write) => `Lost: ${write}`);
}

function damageIn(dataDir: string) {
  const database = new Libsql(join(dataDir, "toolyard.db"));
  const verdicts = database.prepare("pragma integrity_check").raw().all().flat();
  database.close();
  return verdicts.filter((verdict) => verdict !== "ok").map((verdict) => `The database is damaged: ${verdict}`);
}
