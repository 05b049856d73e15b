import { Agents } from "../hub/agents.ts";
import { Bindings } from "../hub/bindings.ts";
import { CallPath } from "../hub/call-path.ts";
import type { Hub } from "../hub/hub.ts";
import { Keys } from "../hub/keys.ts";
import { ListChanges } from "../hub/list-changes.ts";
import { Offers } from "../hub/offers.ts";
import { PromptsAndResources } from "../hub/prompts-and-resources.ts";
import { Registry } from "../hub/registry.ts";
import { RequestStates } from "../hub/request-states.ts";
import { Rounds } from "../hub/rounds.ts";
import { Servers } from "../hub/servers.ts";
import { Writes } from "../hub/writes.ts";
import { EventFeed } from "../oversight/event-feed.ts";
import { AgentRows } from "../store/agent-rows.ts";
import { KeyRows } from "../store/key-rows.ts";
import { ServerRows } from "../store/server-rows.ts";
import type { Upstreams } from "../upstream/upstreams.ts";
import type { Foundation } from "./foundation.ts";

export async function assembleHub({ database, bus, logger, defer }: Foundation, upstreams: Upstreams): Promise<Hub> {
  const [serverRows, agentRows, keyRows] = [new ServerRows(database), new AgentRows(database), new KeyRows(database)];
  const writes = new Writes(logger);
  defer(() => writes.settled());

  const registry = new Registry(await serverRows.bareNames(), await serverRows.deletedPrefixes());
  const servers = new Servers(await serverRows.all(), serverRows, registry, upstreams, writes);
  defer(() => servers.close());
  const bindings = new Bindings(registry);
  const agents = new Agents(await agentRows.all(), agentRows, bindings, writes);
  agents.changed.on((agentId) => agents.find(agentId)?.settings.enabled || void servers.dropAgent(agentId));
  const keys = new Keys(await keyRows.all(), keyRows, agents, writes);
  defer(() => keys.close());

  const offers = new Offers(registry, (agentId) => agents.rulesOf(agentId));
  const requestStates = new RequestStates(database.vault);
  const calls = new CallPath(agents, offers, new Rounds(requestStates));
  const promptsAndResources = new PromptsAndResources(agents, offers, calls);
  const listChanges = new ListChanges(agents, offers, registry);
  return {
    servers,
    agents,
    keys,
    bindings,
    registry,
    offers,
    calls,
    promptsAndResources,
    listChanges,
    requestStates,
    events: new EventFeed(bus),
    writes,
  };
}
