import type { Hub } from "../hub/hub.ts";
import { BUILT_IN, NO_SERVER } from "../oversight/call-counters.ts";
import type { Metrics, Readings } from "../oversight/metrics.ts";
import type { Access } from "./access.ts";
import type { Api } from "./api.ts";

export function mountMetrics(api: Api, hub: Hub, access: Access): void {
  let metrics: Promise<Metrics> | undefined;
  api.get("/metrics", async (context) => {
    await access.require(context, "viewer");
    metrics ??= import("../oversight/metrics.ts").then(({ Metrics }) => new Metrics());
    return (await metrics).respond(readingsOf(hub));
  });
}

function readingsOf({ servers, agents, registry, callCounters, callLog, calls, approvals }: Hub): Readings {
  const serverName = (id: string): string | undefined =>
    id === BUILT_IN || id === NO_SERVER ? id : servers.find(id)?.settings.name;
  return {
    callsByServer: named(callCounters.byServer, serverName),
    callsByAgent: named(callCounters.byAgent, (id) => agents.find(id)?.settings.name),
    servers: registry.tables
      .filter(({ source, settings }) => source.serverId !== null && settings.enabled)
      .map(({ source, settings, entries, heldTools }) => ({
        name: settings.name,
        isUp: source.isOnline,
        tools: entries.tools.size,
        heldTools: heldTools.length,
      })),
    callsInFlight: calls.limits.totalInFlight,
    waitingApprovals: approvals.waitingHere,
    lostCalls: callLog.writer.lostCalls,
    lostPayloads: callLog.writer.lostPayloads,
  };
}

/** Leaves out what has been deleted. */
function named<Counts>(byId: Map<string, Counts>, nameOf: (id: string) => string | undefined): [string, Counts][] {
  return [...byId].flatMap(([id, counts]) => {
    const name = nameOf(id);
    return name === undefined ? [] : [[name, counts]];
  });
}
