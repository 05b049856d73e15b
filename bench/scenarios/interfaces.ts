import type { ToolCaller } from "../clients/client.ts";
import { McpClient } from "../clients/mcp-client.ts";
import { stdioTransport } from "../clients/stdio.ts";
import { serverPrefix } from "../gateways/gateway.ts";
import { type Agent, type Hub, startSimpleHub } from "../gateways/toolyard.ts";
import { loadTrial } from "../harness/load.ts";
import type { MeasuredProcess } from "../harness/process.ts";
import type { Contender, Scenario } from "../harness/scenario.ts";
import { stdioUpstream } from "../upstream/upstream.ts";
import { p99, perSecond } from "./figures.ts";
import { smallCall } from "./operations.ts";

type Opener = (hub: Hub, agent: Agent) => Promise<{ caller: ToolCaller; bridge?: MeasuredProcess }>;

function through(name: string, open: Opener, agentSettings?: object): Contender {
  return {
    name,
    role: "subject",
    async prepare(scope, seconds) {
      const { hub, agent } = await startSimpleHub(scope, stdioUpstream(), agentSettings);
      const { caller, bridge } = await open(hub, agent);
      const processes = { cpu: hub.process, ...(bridge && { bridgeCpu: bridge }) };
      return loadTrial(smallCall(caller, serverPrefix), { atOnce: 32, seconds }, processes);
    },
  };
}

const mcp: Opener = async (_, agent) => ({ caller: await agent.connect("2025-11-25") });

const rest: Opener = async (hub, agent) => ({
  caller: { callTool: (name, json) => hub.api("POST", `/agents/${agent.id}/tools/${name}/call`, json) },
});

const callTool: Opener = async (_, agent) => {
  const client = await agent.connect("2025-11-25");
  return {
    caller: { callTool: (name, json) => client.callTool("call_tool", `{"name":"${name}","arguments":${json}}`) },
  };
};

const connect: Opener = async (hub, agent) => {
  const bridge = hub.startBridge(agent);
  return { caller: await McpClient.connect(stdioTransport(bridge), "2025-11-25"), bridge };
};

export const interfaces: Scenario = {
  name: "interfaces",
  comparisons: [
    {
      title: "small calls through each of Toolyard's interfaces, 32 at once",
      contenders: [
        { ...through("/mcp", mcp), role: "baseline" },
        through("REST", rest),
        through("call_tool", callTool, { toolMode: "search" }),
        through("toolyard connect", connect),
      ],
      figures: [
        perSecond,
        p99,
        { key: "cpu", label: "hub CPU µs", target: { timesBaseline: 2 } },
        { key: "bridgeCpu", label: "connect CPU µs", target: { timesBaseline: 2, key: "cpu" } },
      ],
    },
  ],
};
