import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";

export interface Endpoint {
  url: string;
  close(): void;
}

/** Serves an MCP endpoint on a free loopback port. */
export async function listen(handle: RequestListener): Promise<Endpoint> {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    close: () => server.close().closeAllConnections(),
  };
}
