import { startInstantModel } from "../chat/instant-model.ts";
import { Hub } from "../gateways/toolyard.ts";
import { applyLoad } from "../harness/load.ts";
import type { Scope } from "../harness/scope.ts";
import { type RemoteUpstream, startRemoteUpstream } from "../upstream/upstream.ts";

/** A hub in use, and the paths of one thing of each kind in it. */
export interface Site {
  hub: Hub;
  upstream: RemoteUpstream;
  modelUrl: string;
  server: string;
  provider: string;
  /** Bound to one server. */
  agent: string;
  /** Bound to everything. */
  broadAgent: string;
}

const usual = { servers: 10, providers: 1, agents: 100 };
const toolsEach = 100;

function numbered<Item>(count: number, item: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => item(index));
}

/** Every tenth agent is bound to everything, and each of the others to one server. */
function hubFile(times: number, upstream: RemoteUpstream, baseUrl: string): object {
  const servers = usual.servers * times;
  return {
    version: 1,
    servers: numbered(servers, (index) => ({ name: `server-${index}`, ...upstream })),
    providers: numbered(usual.providers * times, (index) => ({
      name: `provider-${index}`,
      type: "anthropic",
      baseUrl,
    })),
    agents: numbered(usual.agents * times, (index) => ({
      name: `agent-${index}`,
      provider: "provider-0",
      modelName: "instant",
      tools: [{ tool: "*", server: index % 10 === 0 ? undefined : `server-${index % servers}` }],
    })),
  };
}

/** Of the numbered ones, which leaves out those that a hub starts with. */
async function pathsUnder(hub: Hub, route: string): Promise<string[]> {
  const all = await hub.api<{ id: string; name: string }[]>("GET", route);
  return all.filter(({ name }) => /-\d+$/.test(name)).map(({ id }) => `${route}/${id}`);
}

/** Gives every agent a key and a logged call, and every tenth a conversation. */
async function use(hub: Hub, agents: string[], servers: number): Promise<void> {
  const useAgent = async (index: number): Promise<void> => {
    await hub.api("POST", `${agents[index]}/keys`, {});
    await hub.api("POST", `${agents[index]}/tools/server-${index % servers}__echo/call`, { text: "Hello" });
    if (index % 10 === 1) await hub.api("POST", `${agents[index]}/chat`, { message: "Hello" });
  };
  await applyLoad(useAgent, { atOnce: 8, count: agents.length, seconds: 120 });
}

/** `times` the usual size. One process answers for all the servers, to leave the cores to the hub. */
export async function startSite(scope: Scope, times: number): Promise<Site> {
  const upstream = await startRemoteUpstream(scope, "streamable_http", toolsEach);
  const modelUrl = await startInstantModel(scope, "instant");
  const hub = await Hub.start(scope);
  await hub.api("POST", "/apply", { file: hubFile(times, upstream, modelUrl) });
  const agents = await pathsUnder(hub, "/agents");
  await use(hub, agents, usual.servers * times);
  const [broadAgent = "", agent = ""] = agents;
  const server = (await pathsUnder(hub, "/mcp/servers")).at(-1) ?? "";
  const [provider = ""] = await pathsUnder(hub, "/providers");
  return { hub, upstream, modelUrl, server, provider, agent, broadAgent };
}
