import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { Connections, type HttpReply } from "../clients/connections.ts";
import { freePort, type MeasuredProcess, startProcess } from "../harness/process.ts";
import type { Scope } from "../harness/scope.ts";
import type { Upstream } from "../upstream/upstream.ts";
import { type Endpoint, type Gateway, serverName, serverPrefix, streamableEndpoint } from "./gateway.ts";

const script = fileURLToPath(new URL("../../dist/toolyard.js", import.meta.url));

export interface Agent extends Endpoint {
  id: string;
  key: string;
}

/** The built hub with its default settings, set up through the REST API as a user would. */
export class Hub {
  readonly process: MeasuredProcess;
  private readonly scope: Scope;
  private readonly connections: Connections;
  private readonly token = randomUUID();
  private readonly adminHeaders = { authorization: `Bearer ${this.token}`, "content-type": "application/json" };

  private constructor(scope: Scope, port: number, dataDir: string) {
    const args = [script, "serve", "--port", String(port), "--data-dir", dataDir];
    this.process = startProcess(scope, args, { PATH: process.env.PATH, TOOLYARD_ADMIN_TOKEN: this.token });
    this.scope = scope;
    this.connections = new Connections(scope, port);
  }

  static async start(scope: Scope, dataDir = scope.scratchFolder()): Promise<Hub> {
    const hub = new Hub(scope, await freePort(), dataDir);
    await hub.process.untilServing(`${hub.connections.origin}/readyz`, ({ status }) => status === 200);
    return hub;
  }

  /** Calls a route under `/api/v1`. A body of text or bytes is sent as it is. */
  request(method: string, route: string, body?: object | string): Promise<HttpReply> {
    const content = typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body);
    return this.connections.send(method, `/api/v1${route}`, this.adminHeaders, content);
  }

  /** Returns the reply's `data`. */
  async api<Data>(method: string, route: string, body?: object | string): Promise<Data> {
    return JSON.parse((await this.request(method, route, body)).body).data;
  }

  async addServer(name: string, upstream: Upstream): Promise<void> {
    const settings =
      upstream.transport === "stdio" ? { command: upstream.command, argsJson: upstream.args } : { url: upstream.url };
    const body = { name, transport: upstream.transport, ...settings };
    const server = await this.api<{ lastStatus: string; lastError?: string }>("POST", "/mcp/servers", body);
    if (server.lastStatus !== "connected") throw new Error(`${name} is ${server.lastStatus}: ${server.lastError}`);
  }

  async addAgent(name: string, bindings: string[], settings: object = {}): Promise<Agent> {
    const { id } = await this.api<{ id: string }>("POST", "/agents", { name, ...settings });
    await this.api("PUT", `/agents/${id}/tools`, bindings);
    const { key } = await this.api<{ key: string }>("POST", `/agents/${id}/keys`, {});
    return { id, key, ...this.endpointFor(key) };
  }

  endpointFor(agentKey: string): Endpoint {
    return streamableEndpoint(this.scope, this.connections, agentKey);
  }

  /** Runs `toolyard connect` as that agent. */
  startBridge({ key }: Agent): MeasuredProcess {
    const env = { PATH: process.env.PATH, TOOLYARD_AGENT_KEY: key, TOOLYARD_URL: this.connections.origin };
    return startProcess(this.scope, [script, "connect"], env);
  }
}

/** A hub with one server, and one agent that is bound to its tools. */
export async function startSimpleHub(
  scope: Scope,
  upstream: Upstream,
  agentSettings?: object,
): Promise<{ hub: Hub; agent: Agent }> {
  const hub = await Hub.start(scope);
  await hub.addServer(serverName, upstream);
  return { hub, agent: await hub.addAgent("bench", [`${serverPrefix}*`], agentSettings) };
}

export const toolyard: Gateway = {
  name: "Toolyard",
  role: "subject",
  async start(scope, upstream) {
    const { hub, agent } = await startSimpleHub(scope, upstream);
    return { ...agent, process: hub.process, toolPrefix: serverPrefix };
  },
};
