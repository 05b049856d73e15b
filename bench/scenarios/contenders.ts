import type { Revision } from "../clients/client.ts";
import type { McpClient } from "../clients/mcp-client.ts";
import type { Gateway } from "../gateways/gateway.ts";
import { peers } from "../gateways/peers.ts";
import { relay } from "../gateways/relay.ts";
import { toolyard } from "../gateways/toolyard.ts";
import { loadTrial, type Operation } from "../harness/load.ts";
import type { Contender, Trial } from "../harness/scenario.ts";
import type { Scope } from "../harness/scope.ts";
import { startUpstream, type Upstream } from "../upstream/upstream.ts";

export const revisions: Revision[] = ["2025-11-25", "2026-07-28"];

type Preparation = (gateway: Gateway, scope: Scope, seconds: number) => Promise<Trial>;

export function eachGateway(prepare: Preparation, gateways = [toolyard, relay, ...peers]): Contender[] {
  return gateways.map((gateway) => ({
    name: gateway.name,
    role: gateway.role,
    prepare: (scope, seconds) => prepare(gateway, scope, seconds),
  }));
}

interface Workload {
  operation(client: McpClient, toolPrefix: string): Operation;
  atOnce: number;
  revision?: Revision;
  transport?: Upstream["transport"];
}

/** One client repeats one operation on one server. */
export function underLoad({ operation, atOnce, revision = "2025-11-25", transport = "stdio" }: Workload): Preparation {
  return async (gateway, scope, seconds) => {
    const { connect, toolPrefix, process } = await gateway.start(scope, await startUpstream(scope, transport));
    return loadTrial(operation(await connect(revision), toolPrefix), { atOnce, seconds }, { cpu: process });
  };
}
