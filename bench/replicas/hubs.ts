import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { Connections } from "../clients/connections.ts";
import { streamableEndpoint } from "../gateways/gateway.ts";
import type { Operation } from "../harness/load.ts";
import { freePort, type MeasuredProcess, startProcess } from "../harness/process.ts";
import type { Scope } from "../harness/scope.ts";
import { smallCall } from "../scenarios/operations.ts";
import { stdioUpstream } from "../upstream/upstream.ts";

const SCRIPT = fileURLToPath(new URL("../../dist/toolyard.js", import.meta.url));
const SECRET = randomUUID();

export interface RunningHub {
  process: MeasuredProcess;
  api<Data>(method: string, route: string, body: object): Promise<Data>;
  caller(key: string, server: "stateful" | "stateless"): Promise<Operation>;
}

/** A replica, or without `databaseUrl` a hub on SQLite. */
export async function startHub(scope: Scope, databaseUrl?: string): Promise<RunningHub> {
  const port = await freePort();
  const hub = startProcess(scope, [SCRIPT, "serve", "--port", String(port), "--data-dir", scope.scratchFolder()], {
    PATH: process.env.PATH,
    TOOLYARD_ADMIN_TOKEN: SECRET,
    TOOLYARD_SECRET_KEY: SECRET,
    TOOLYARD_DATABASE_URL: databaseUrl,
  });
  const connections = new Connections(scope, port);
  await hub.untilServing(`${connections.origin}/readyz`, ({ ok }) => ok);
  const headers = { authorization: `Bearer ${SECRET}`, "content-type": "application/json" };
  return {
    process: hub,
    api: async (method, route, body) =>
      JSON.parse((await connections.send(method, `/api/v1${route}`, headers, JSON.stringify(body))).body).data,
    caller: async (key, server) =>
      smallCall(await streamableEndpoint(scope, connections, key).connect("2026-07-28"), `${server}__`),
  };
}

/** Adds a server of each kind, and gives a key of the default agent. */
export async function setUp(hub: RunningHub): Promise<string> {
  const { command, args: argsJson } = stdioUpstream(50);
  await hub.api("POST", "/mcp/servers", { name: "stateful", command, argsJson });
  await hub.api("POST", "/mcp/servers", { name: "stateless", command, argsJson, stateless: true });
  return (await hub.api<{ key: string }>("POST", "/agents/1/keys", {})).key;
}
