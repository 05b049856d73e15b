import { Hub } from "../gateways/toolyard.ts";
import { applyLoad } from "../harness/load.ts";
import type { Contender, Readings, Scenario } from "../harness/scenario.ts";
import type { Scope } from "../harness/scope.ts";
import { stdioUpstream } from "../upstream/upstream.ts";

const toolsEach = 100;

/** Leaves the servers' tools cached in the folder. Gives the key of an agent that is bound to everything. */
async function fillFolder(scope: Scope, dataDir: string, servers: number): Promise<string> {
  const hub = await Hub.start(scope, dataDir);
  const addServer = (index: number): Promise<void> => hub.addServer(`server-${index}`, stdioUpstream(toolsEach));
  await applyLoad(addServer, { atOnce: 4, count: servers, seconds: 120 });
  return (await hub.addAgent("bench", ["*"])).key;
}

async function measureStart(scope: Scope, dataDir: string, key: string, servers: number): Promise<Readings> {
  const start = performance.now();
  const hub = await Hub.start(scope, dataDir);
  const ready = performance.now() - start;
  const client = await hub.endpointFor(key).connect("2025-11-25");
  const tools = await client.listTools();
  const listed = performance.now() - start;
  const cpu = (await hub.process.cpuMicroseconds()) / 1000;
  const cached = tools.filter(({ name }) => name.startsWith("server-")).length;
  if (cached !== servers * toolsEach) throw new Error(`${cached} of ${servers * toolsEach} tools were listed`);
  return { ready, listed, cpu };
}

function hubWith(name: string, servers: number): Contender {
  return {
    name,
    role: "subject",
    async prepare(parent) {
      const dataDir = parent.scratchFolder();
      const key = await parent.within((scope) => fillFolder(scope, dataDir, servers));
      return { run: () => parent.within((scope) => measureStart(scope, dataDir, key, servers)) };
    },
  };
}

export const startUp: Scenario = {
  name: "start-up",
  comparisons: [
    {
      title: "from the spawn to the first tools/list, of every tool",
      contenders: [
        hubWith("empty", 0),
        hubWith("10 stdio servers, 1,000 cached tools", 10),
        hubWith("100 stdio servers, 10,000 cached tools", 100),
      ],
      figures: [
        { key: "ready", label: "ready ms" },
        { key: "listed", label: "listed ms", target: { limit: 1000 } },
        { key: "cpu", label: "CPU ms" },
      ],
    },
  ],
};
