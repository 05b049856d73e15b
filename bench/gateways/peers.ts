import { mkdir, symlink, writeFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Revision } from "../clients/client.ts";
import { Connections } from "../clients/connections.ts";
import { McpClient } from "../clients/mcp-client.ts";
import { openOldSse } from "../clients/old-sse.ts";
import { freePort, type MeasuredProcess, startProcess } from "../harness/process.ts";
import { Unsupported } from "../harness/scenario.ts";
import type { Scope } from "../harness/scope.ts";
import { commandLineOf, type Gateway, serverName, serverPrefix, streamableEndpoint } from "./gateway.ts";

const loopbackPreload = fileURLToPath(new URL("loopback.cjs", import.meta.url));
const commandFolder = fileURLToPath(new URL("../node_modules/.bin", import.meta.url));

interface Peer {
  process: MeasuredProcess;
  connections: Connections;
}

/** Starts a peer confined to loopback, with a scratch home and no program on its PATH but `node`. */
async function startPeer(scope: Scope, home: string, command: string, args: string[]): Promise<Peer> {
  const path = join(home, "bin");
  await mkdir(path);
  await symlink(process.execPath, join(path, "node"));
  const port = await freePort();
  const nodeArgs = ["--require", loopbackPreload, join(commandFolder, command), "--port", String(port), ...args];
  const peer = startProcess(scope, nodeArgs, { HOME: home, PATH: path });
  const connections = new Connections(scope, port);
  await peer.untilServing(connections.origin);
  return { process: peer, connections };
}

/** A fresh catalogue in its cache keeps mcp-hub from fetching one. */
async function writeCatalogue(home: string): Promise<void> {
  const folder = join(home, ".local/share/mcp-hub/cache");
  const catalogue = { registry: { servers: [{ id: "none" }] }, lastFetchedAt: Date.now(), serverDocumentation: {} };
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "registry.json"), JSON.stringify(catalogue));
}

const mcpHub: Gateway = {
  name: "mcp-hub",
  role: "peer",
  async start(scope, { transport, ...server }) {
    const home = scope.scratchFolder();
    const config = join(home, "servers.json");
    await writeCatalogue(home);
    await writeFile(config, JSON.stringify({ mcpServers: { [serverName]: server } }));
    const { process, connections } = await startPeer(scope, home, "mcp-hub", ["--config", config]);
    await process.untilServing(`${connections.origin}/api/health`, async (response) => {
      const { state, servers } = (await response.json()) as { state: string; servers: { error?: string }[] };
      if (servers[0]?.error) throw new Error(servers[0].error);
      return state === "ready";
    });

    async function openSession(revision: Revision): Promise<{ client: McpClient; stream: IncomingMessage }> {
      if (revision === "2026-07-28") throw new Unsupported("it serves no 2026-07-28 clients");
      const sse = await openOldSse(scope, connections);
      return { client: await McpClient.connect(sse, revision), stream: sse.stream };
    }
    return {
      process,
      toolPrefix: serverPrefix,
      connect: async (revision) => (await openSession(revision)).client,
      openStream: async (revision) => (await openSession(revision)).stream,
    };
  },
};

const mcpProxy: Gateway = {
  name: "mcp-proxy",
  role: "peer",
  async start(scope, upstream) {
    const args = ["--host", "127.0.0.1", "--no-eventStore", "--", ...commandLineOf(upstream)];
    const { process, connections } = await startPeer(scope, scope.scratchFolder(), "mcp-proxy", args);
    return { ...streamableEndpoint(scope, connections), process, toolPrefix: "" };
  },
};

function quoteForShell(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

const supergateway: Gateway = {
  name: "supergateway",
  role: "peer",
  async start(scope, upstream) {
    const command = `exec ${commandLineOf(upstream).map(quoteForShell).join(" ")}`;
    const args = ["--stdio", command, "--outputTransport", "streamableHttp", "--stateful", "--logLevel", "none"];
    const { process, connections } = await startPeer(scope, scope.scratchFolder(), "supergateway", args);
    return {
      ...streamableEndpoint(scope, connections),
      process,
      toolPrefix: "",
      openStream: () => Promise.reject(new Unsupported("it would start a server process for each stream")),
    };
  },
};

export const peers = [mcpHub, mcpProxy, supergateway];
