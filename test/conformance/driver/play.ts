import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { Hub, ServerRecord } from "../hub.ts";
import { RemoteServer } from "./remote-server.ts";
import {
  callDuringQuestion,
  oauthSettings,
  onlyConnects,
  type Scenario,
  type ToolCall,
  toolCalls,
} from "./scenario.ts";

/** Puts a scenario's server behind the hub and uses it through REST and /mcp, so that the suite's client is the hub. */
export async function play(scenario: Scenario, hub: Hub): Promise<void> {
  const { id, toolPrefix } = await hub.api<ServerRecord>("POST", "/mcp/servers", {
    name: "scenario",
    transport: "streamable_http",
    url: scenario.url,
    oauth: oauthSettings(scenario),
  });
  let client: Client | undefined;
  try {
    if (onlyConnects(scenario)) return;
    const server = new RemoteServer(hub, id);
    await server.connect();
    client = await connectClient(hub);
    await useTools(scenario, client, server, `${toolPrefix}__`);
    await usePromptsAndResources(client);
  } finally {
    await client?.close();
    await hub.api("DELETE", `/mcp/servers/${id}`);
  }
}

// A client of 2025-11-25, whatever the scenario's revision. A newer one would itself drop invalid tools, mirror
// arguments in headers and repeat calls with their state, and so hide a hub that does not.
async function connectClient(hub: Hub): Promise<Client> {
  const client = new Client(
    { name: "toolyard-conformance-driver", version: "1.0.0" },
    { capabilities: { elicitation: { form: { applyDefaults: true } } }, versionNegotiation: { mode: "legacy" } },
  );
  const headers = { authorization: `Bearer ${await hub.createDefaultAgentKey()}` };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", hub.url), { requestInit: { headers } }));
  return client;
}

async function useTools(scenario: Scenario, client: Client, server: RemoteServer, prefix: string): Promise<void> {
  async function call(tool: ToolCall): Promise<void> {
    const result = await client.callTool({ ...tool, name: prefix + tool.name });
    if (!result.isError) return;
    if (!(await server.needsAuth())) throw new Error(`${tool.name} failed: ${JSON.stringify(result.content)}`);
    await server.connect();
    await call(tool);
  }

  client.setRequestHandler("elicitation/create", async () => {
    const interruption = callDuringQuestion(scenario);
    if (interruption) await call(interruption);
    return { action: "accept", content: {} };
  });

  const { tools } = await client.listTools();
  const offered = tools.filter(({ name }) => name.startsWith(prefix)).map(({ name }) => name.slice(prefix.length));
  if (offered.length === 0) throw new Error("The hub offers none of the server's tools.");
  for (const tool of toolCalls(scenario, offered)) await call(tool);
}

async function usePromptsAndResources(client: Client): Promise<void> {
  for (const { name } of (await client.listPrompts()).prompts) await client.getPrompt({ name });
  for (const { uri } of (await client.listResources()).resources) await client.readResource({ uri });
}
