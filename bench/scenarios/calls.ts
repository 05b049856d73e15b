import { McpClient } from "../clients/mcp-client.ts";
import { stdioTransport } from "../clients/stdio.ts";
import { loadTrial } from "../harness/load.ts";
import { startProcess } from "../harness/process.ts";
import type { Scenario, Trial } from "../harness/scenario.ts";
import type { Scope } from "../harness/scope.ts";
import { stdioUpstream } from "../upstream/upstream.ts";
import { eachGateway, revisions, underLoad } from "./contenders.ts";
import { cpu, p99, perSecond, timesBestPeer } from "./figures.ts";
import { smallCall } from "./operations.ts";

export const smallCalls: Scenario = {
  name: "small-calls",
  comparisons: revisions.map((revision) => ({
    title: `32 at once, ${revision} client`,
    contenders: eachGateway(underLoad({ operation: smallCall, atOnce: 32, revision })),
    figures: [timesBestPeer(4, perSecond), timesBestPeer(1 / 5, cpu), timesBestPeer(1 / 2, p99)],
  })),
};

async function withoutGateway(scope: Scope, seconds: number): Promise<Trial> {
  const server = startProcess(scope, stdioUpstream().args);
  const client = await McpClient.connect(stdioTransport(server), "2025-11-25");
  return loadTrial(smallCall(client, ""), { atOnce: 1, seconds }, { cpu: server });
}

export const latency: Scenario = {
  name: "latency",
  comparisons: [
    {
      title: "one call at a time, against calling the server over stdio",
      contenders: eachGateway(async (gateway, scope, seconds) => {
        const direct = await withoutGateway(scope, seconds / 4);
        const relayed = await underLoad({ operation: smallCall, atOnce: 1 })(gateway, scope, seconds);
        return {
          ...relayed,
          async run() {
            const { p50: directLatency } = await direct.run();
            const readings = await relayed.run();
            return { ...readings, added: Number(readings.p50) - Number(directLatency) };
          },
        };
      }),
      figures: [{ key: "p50", label: "median µs" }, timesBestPeer(1 / 2, { key: "added", label: "added µs" }), cpu],
    },
  ],
};

export const remoteServers: Scenario = {
  name: "remote-servers",
  comparisons: (["streamable_http", "sse"] as const).map((transport) => ({
    title: `small calls over ${transport}, 32 at once`,
    contenders: eachGateway(underLoad({ operation: smallCall, atOnce: 32, transport })),
    figures: [timesBestPeer(3, perSecond), cpu, p99],
  })),
};
