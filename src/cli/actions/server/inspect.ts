import type { ServerView, TestOutcome } from "../../../domain/server.ts";
import { findServer } from "../../rest/find.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { bold, dim, type JsonOption, note, report } from "../../terminal/output.ts";
import { withProgress } from "../../terminal/progress.ts";
import { printFields, printTable } from "../../terminal/table.ts";
import { localTime } from "../../terminal/words.ts";
import { reportTest } from "../test-outcome.ts";
import { diagnosisOf, targetOf } from "./describe.ts";
import { isDown, stateOf } from "./state.ts";

export async function listServers(hub: HubClient, options: JsonOption): Promise<void> {
  const servers = await hub.get<ServerView[]>("/mcp/servers");
  report(options, servers, () => {
    const rows = servers.map((server) => [server.name, stateOf(server), `${server.toolCount}`, targetOf(server)]);
    printTable(["NAME", "STATE", "TOOLS", "COMMAND OR ADDRESS"], rows);
    if (servers.some(isDown)) note("\nFor the causes and their mends, run: toolyard doctor");
  });
}

export async function showServer(hub: HubClient, name: string, options: JsonOption): Promise<void> {
  const server = await findServer(hub, name);
  const isProcess = server.transport === "stdio";
  const idle = server.idleTimeoutSeconds > 0 ? `, idle ${server.idleTimeoutSeconds} s` : "";
  report(options, server, () =>
    printFields({
      Name: bold(server.name),
      Description: server.description,
      State: stateOf(server),
      Problem: diagnosisOf(server),
      "Last connected": server.lastConnectedTime && localTime(server.lastConnectedTime),
      Transport: server.transport,
      [isProcess ? "Command" : "Address"]: targetOf(server),
      Folder: isProcess ? (server.cwd ?? dim("its own, in the data folder")) : null,
      Variables: lines(JSON.parse(server.envJson), "="),
      Headers: lines(JSON.parse(server.headersJson), ": "),
      OAuth: lines(server.oauth ?? {}, ": "),
      Tools: `${server.toolCount}, ${server.prefixTools ? `named ${server.toolPrefix}__…` : "with no prefix"}`,
      Included: server.includeTools?.join(", "),
      Excluded: server.excludeTools?.join(", "),
      "Tool changes": server.toolChanges,
      Isolation: server.isolation,
      Stateless: server.stateless ? "yes" : null,
      Roots: server.forwardRoots ? "forwarded" : null,
      Timeouts: `connect ${server.connectTimeoutSeconds} s, read ${server.readTimeoutSeconds} s${idle}`,
      "Managed by": server.managedBy,
    }),
  );
}

export async function testServer(hub: HubClient, name: string, options: JsonOption): Promise<void> {
  const server = await findServer(hub, name);
  const outcome = await withProgress(`Testing ${server.name}`, hub.post<TestOutcome>(`/mcp/servers/${server.id}/test`));
  reportTest(options, outcome, outcome.discoveredTools);
}

function lines(values: object, separator: string): string {
  const stated = Object.entries(values).filter(([, value]) => value !== null);
  return stated.map((entry) => entry.join(separator)).join("\n");
}
