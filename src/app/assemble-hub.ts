import { AcceptedTools } from "../hub/accepted-tools.ts";
import { Agents } from "../hub/agents.ts";
import { ApprovalGate } from "../hub/approval-gate.ts";
import { BareNames } from "../hub/bare-names.ts";
import { Bindings } from "../hub/bindings.ts";
import { CallLimits } from "../hub/call-limits.ts";
import { CallPath } from "../hub/call-path.ts";
import { CallRecorder } from "../hub/call-recorder.ts";
import type { Hub } from "../hub/hub.ts";
import { Keys } from "../hub/keys.ts";
import { ListChanges } from "../hub/list-changes.ts";
import { Offers } from "../hub/offers.ts";
import { PromptsAndResources } from "../hub/prompts-and-resources.ts";
import { Registry } from "../hub/registry.ts";
import { RequestStates } from "../hub/request-states.ts";
import { ResourceLists } from "../hub/resource-lists.ts";
import { Rounds } from "../hub/rounds.ts";
import { Secrets } from "../hub/secrets.ts";
import { Servers } from "../hub/servers.ts";
import { ToolChanges } from "../hub/tool-changes.ts";
import { Writes } from "../hub/writes.ts";
import { AgentRows } from "../store/agent-rows.ts";
import { KeyRows } from "../store/key-rows.ts";
import { ServerRows } from "../store/server-rows.ts";
import { ToolRows } from "../store/tool-rows.ts";
import type { Upstreams } from "../upstream/upstreams.ts";
import { assembleOversight } from "./assemble-oversight.ts";
import type { Foundation } from "./foundation.ts";

export async function assembleHub(foundation: Foundation, upstreams: Upstreams): Promise<Hub> {
  const { config, database, logger, peers, defer } = foundation;
  const { events, callLog, callCounters, approvals, tracing } = await assembleOversight(foundation);
  const [serverRows, agentRows, keyRows] = [new ServerRows(database), new AgentRows(database), new KeyRows(database)];
  const writes = new Writes(logger, peers?.freshness);
  defer(() => writes.close());

  const toolRows = new ToolRows(database);
  const acceptedTools = new AcceptedTools(toolRows);
  await acceptedTools.load();
  writes.onOutdated(() => acceptedTools.load());
  const bareNames = new BareNames(await serverRows.names.holders());
  const registry = new Registry(bareNames, await serverRows.deletedPrefixes(), acceptedTools);
  const toolChanges = new ToolChanges(registry, acceptedTools, toolRows, writes, events);
  const serverParts = { rows: serverRows, registry, writes, approvals, toolChanges, home: peers?.home };
  const servers = new Servers(await serverRows.all(), upstreams, serverParts);
  defer(() => servers.close());
  const bindings = new Bindings(registry);
  const agents = new Agents(await agentRows.all(), agentRows, bindings, writes);
  agents.changed.on((agentId) => agents.find(agentId)?.settings.enabled || void servers.dropAgent(agentId));
  const keys = new Keys(await keyRows.all(), keyRows, agents, writes);
  defer(() => keys.close());

  const offers = new Offers(registry, (agentId) => agents.rulesOf(agentId));
  const requestStates = new RequestStates(database.vault);
  const secrets = new Secrets(servers);
  for (const secret of [config.adminToken, config.secretKey]) if (secret) secrets.others.add(secret);
  const calls = new CallPath(
    agents,
    offers,
    new CallLimits(agents),
    new ApprovalGate(approvals, agents, keys, registry, offers),
    new Rounds(requestStates),
    new CallRecorder({ writer: callLog.writer, counters: callCounters, events, tracing }, agents, secrets),
  );
  const resourceLists = new ResourceLists(peers?.home);
  const promptsAndResources = new PromptsAndResources(agents, offers, calls, resourceLists);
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
    resourceLists,
    listChanges,
    requestStates,
    approvals,
    toolChanges,
    callLog,
    callCounters,
    secrets,
    events,
    writes,
    peers,
  };
}
