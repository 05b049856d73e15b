import { fileURLToPath } from "node:url";
import { freePort, startProcess } from "../harness/process.ts";
import type { Scope } from "../harness/scope.ts";

export type StdioUpstream = { transport: "stdio"; command: string; args: string[] };
export type RemoteUpstream = { transport: "streamable_http" | "sse"; url: string };
export type Upstream = StdioUpstream | RemoteUpstream;

export const usualToolCount = 1000;
export const stdioServerScript = fileURLToPath(new URL("stdio-server.mjs", import.meta.url));
const httpServerScript = fileURLToPath(new URL("http-server.mjs", import.meta.url));

export function stdioUpstream(toolCount = usualToolCount): StdioUpstream {
  return { transport: "stdio", command: process.execPath, args: [stdioServerScript, String(toolCount)] };
}

export async function startUpstream(scope: Scope, transport: Upstream["transport"]): Promise<Upstream> {
  return transport === "stdio" ? stdioUpstream() : startRemoteUpstream(scope, transport, usualToolCount);
}

export async function startRemoteUpstream(
  scope: Scope,
  transport: RemoteUpstream["transport"],
  toolCount: number,
): Promise<RemoteUpstream> {
  const port = await freePort();
  const server = startProcess(scope, [httpServerScript, String(toolCount), String(port)]);
  await server.untilServing(`http://127.0.0.1:${port}/`);
  return { transport, url: `http://127.0.0.1:${port}/${transport === "sse" ? "sse" : "mcp"}` };
}
