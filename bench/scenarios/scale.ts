import { randomUUID } from "node:crypto";
import type { McpClient } from "../clients/mcp-client.ts";
import { Hub } from "../gateways/toolyard.ts";
import { applyLoad, loadTrial, type Operation } from "../harness/load.ts";
import { megabyte, residentBytes } from "../harness/memory.ts";
import type { Contender, Scenario } from "../harness/scenario.ts";
import { percentile } from "../harness/statistics.ts";
import { stdioUpstream } from "../upstream/upstream.ts";
import { cpu, perSecond } from "./figures.ts";
import { expectText, smallCall } from "./operations.ts";

interface Size {
  servers: number;
  toolsEach: number;
  agents: number;
}

interface Caller {
  client: McpClient;
  /** The prefix of the server that it is bound to, beside the one that all share. */
  ownPrefix: string;
}

const prefixOf = (server: number): string => `server-${server}__`;
const sharedPrefix = prefixOf(0);

/** Every agent has the shared server and one more, and every tenth has everything. Each has listed its tools. */
async function populate(hub: Hub, { servers, toolsEach, agents }: Size): Promise<Caller[]> {
  for (let index = 0; index < servers; index++) await hub.addServer(`server-${index}`, stdioUpstream(toolsEach));
  const callers: Caller[] = [];
  for (let index = 0; index < agents; index++) {
    const ownPrefix = prefixOf(index % servers);
    const bindings = index % 10 === 0 ? ["*"] : [...new Set([`${sharedPrefix}*`, `${ownPrefix}*`])];
    const agent = await hub.addAgent(`agent-${index}`, bindings);
    const client = await agent.connect("2025-11-25");
    await client.listTools();
    callers.push({ client, ownPrefix });
  }
  return callers;
}

function inTurn(operations: Operation[]): Operation {
  return (serial) => (operations[serial % operations.length] as Operation)(serial);
}

/** The slowest call, in milliseconds, in the second after a server has changed all its tools. */
async function stallAtToolChange(call: Operation, { client, ownPrefix }: Caller): Promise<number> {
  const text = randomUUID();
  const [latencies, result] = await Promise.all([
    applyLoad(call, { atOnce: 1, seconds: 1 }),
    client.callTool(`${ownPrefix}change_tools`, JSON.stringify({ text })),
  ]);
  expectText(result, "changed");
  const tools = await client.listTools();
  if (!tools.some(({ description }) => description === text)) throw new Error("the tool change was not picked up");
  return percentile(latencies, 100) / 1000;
}

function hubOfSize(size: Size): Contender["prepare"] {
  return async (scope, seconds) => {
    const hub = await Hub.start(scope);
    const callers = await populate(hub, size);
    const load = { atOnce: 32, seconds };
    const callShared = inTurn(callers.map(({ client }) => smallCall(client, sharedPrefix)));
    const callOwn = inTurn(callers.map(({ client, ownPrefix }) => smallCall(client, ownPrefix)));
    const lastCaller = callers.at(-1) as Caller;
    const alone = await loadTrial(smallCall(lastCaller.client, sharedPrefix), load, { cpu: hub.process });
    const shared = await loadTrial(callShared, load, { cpu: hub.process });
    const spread = await loadTrial(callOwn, load, { cpu: hub.process });
    return {
      gateway: hub.process,
      run: async () => ({
        ...(await alone.run()),
        inTurnCpu: Number((await shared.run()).cpu),
        spreadCpu: Number((await spread.run()).cpu),
        stall: await stallAtToolChange(callShared, lastCaller),
        resident: (await residentBytes(hub.process)) / megabyte,
      }),
    };
  };
}

export const scale: Scenario = {
  name: "scale",
  isLong: true,
  comparisons: [
    {
      title: "one agent calls one server; all call it in turn; each calls its own (spread)",
      contenders: [
        { name: "1 server, 1 agent", role: "baseline", prepare: hubOfSize({ servers: 1, toolsEach: 4, agents: 1 }) },
        {
          name: "100 servers, 10,000 tools, 1,000 agents",
          role: "subject",
          prepare: hubOfSize({ servers: 100, toolsEach: 100, agents: 1000 }),
        },
      ],
      figures: [
        perSecond,
        { ...cpu, target: { timesBaseline: 1.1 } },
        { key: "inTurnCpu", label: "in turn CPU µs", target: { timesBaseline: 1.1 } },
        // No target: calls to a hundred pipes cannot share writes and reads as calls to one do.
        { key: "spreadCpu", label: "spread CPU µs" },
        { key: "stall", label: "tool change stall ms", target: { limit: 50 } },
        { key: "resident", label: "resident MB", target: { limit: 250 } },
      ],
    },
  ],
};
