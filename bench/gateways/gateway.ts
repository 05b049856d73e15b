import type { IncomingMessage } from "node:http";
import type { Revision } from "../clients/client.ts";
import type { Connections } from "../clients/connections.ts";
import { McpClient } from "../clients/mcp-client.ts";
import { StreamableHttpTransport } from "../clients/streamable-http.ts";
import type { MeasuredProcess } from "../harness/process.ts";
import { type Role, Unsupported } from "../harness/scenario.ts";
import type { Scope } from "../harness/scope.ts";
import type { Upstream } from "../upstream/upstream.ts";

export interface Gateway {
  name: string;
  role: Role;
  /** Resolves once the server's tools can be called. */
  start(scope: Scope, upstream: Upstream): Promise<RunningGateway>;
}

export interface RunningGateway extends Endpoint {
  process: MeasuredProcess;
  /** What it puts before the server's own tool names. */
  toolPrefix: string;
}

export interface Endpoint {
  connect(revision: Revision): Promise<McpClient>;
  /** Connects one more client, which only waits for notifications. */
  openStream(revision: Revision): Promise<IncomingMessage>;
}

/** The server's name in gateways that take one, and the prefix that they make of it. */
export const serverName = "bench";
export const serverPrefix = `${serverName}__`;

export function streamableEndpoint(scope: Scope, connections: Connections, key?: string): Endpoint {
  return {
    connect: (revision) => McpClient.connect(new StreamableHttpTransport(connections, revision, key), revision),
    async openStream(revision) {
      const transport = new StreamableHttpTransport(connections, revision, key);
      await McpClient.connect(transport, revision);
      return transport.listen(scope);
    },
  };
}

export function commandLineOf(upstream: Upstream): string[] {
  if (upstream.transport !== "stdio") throw new Unsupported("it serves only stdio servers over HTTP");
  return [upstream.command, ...upstream.args];
}
