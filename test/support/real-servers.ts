import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { connect, createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { vi } from "vitest";

const entryOf = (name: string) => createRequire(import.meta.url).resolve(`@modelcontextprotocol/${name}/dist/index.js`);
const LOOPBACK_ONLY = fileURLToPath(new URL("../fixtures/loopback-only.cjs", import.meta.url));

export const filesystemServer = (folder: string) => ({
  command: process.execPath,
  argsJson: [entryOf("server-filesystem"), folder],
});

export const memoryServer = (file: string) => ({
  command: process.execPath,
  argsJson: [entryOf("server-memory")],
  envJson: { MEMORY_FILE_PATH: file },
});

export const everythingOverStdio = () => ({ command: process.execPath, argsJson: [entryOf("server-everything")] });

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as { port: number };
  await new Promise((closed) => server.close(closed));
  return port;
}

/** The official `server-everything`, listening on loopback. */
export async function startEverything(transport: "streamable_http" | "sse", port?: number) {
  port ??= await freePort();
  const args = ["-r", LOOPBACK_ONLY, entryOf("server-everything"), transport === "sse" ? "sse" : "streamableHttp"];
  const child = spawn(process.execPath, args, { env: { PORT: String(port) }, stdio: "ignore" });
  const exited = once(child, "exit");
  await vi.waitFor(() => once(connect(port, "127.0.0.1").end(), "connect"), { timeout: 30_000 });
  return {
    port,
    settings: { transport, url: `http://127.0.0.1:${port}/${transport === "sse" ? "sse" : "mcp"}` },
    async stop() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}
