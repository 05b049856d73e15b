import { type ChildProcessByStdio, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";

const PROGRAM = fileURLToPath(new URL("../../dist/toolyard.js", import.meta.url));

export interface ServerRecord {
  id: string;
  toolPrefix: string;
  lastStatus: string;
  lastError: string | null;
}

/** A running hub, as its administrator sees it. */
export class Hub {
  readonly url: string;
  readonly #token: string;

  constructor(url: string, token: string) {
    this.url = url;
    this.#token = token;
  }

  async api<Data>(method: string, path: string, body?: object): Promise<Data> {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${this.#token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${await response.text()}`);
    return ((await response.json()) as { data: Data }).data;
  }

  async createDefaultAgentKey(): Promise<string> {
    const agents = await this.api<{ id: string; name: string }[]>("GET", "/agents");
    const agent = agents.find(({ name }) => name === "default")!;
    return (await this.api<{ key: string }>("POST", `/agents/${agent.id}/keys`, {})).key;
  }
}

export function assertConnected(server: ServerRecord): void {
  if (server.lastStatus === "connected") return;
  throw new Error(`The server's status is ${server.lastStatus}: ${server.lastError}`);
}

/** Runs the built hub on an empty data folder for as long as `use` takes. */
export async function withHub<Result>(use: (hub: Hub) => Promise<Result>): Promise<Result> {
  const dataDir = await mkdtemp(join(tmpdir(), "toolyard-conformance-"));
  const token = randomUUID();
  // The caller's own settings could name a real database.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("TOOLYARD_"));
  const child = spawn(process.execPath, [PROGRAM, "serve", "--port", "0", "--data-dir", dataDir], {
    env: { ...Object.fromEntries(inherited), TOOLYARD_ADMIN_TOKEN: token },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(child, "exit");
  async function stop(): Promise<void> {
    process.off("SIGTERM", abandon);
    child.kill();
    await exited;
    await rm(dataDir, { recursive: true, force: true });
  }
  // The hub must not outlive a run that is ended from outside.
  async function abandon(): Promise<void> {
    await stop();
    process.exit(1);
  }

  process.on("SIGTERM", abandon);
  try {
    return await use(new Hub(await announcedAddress(child), token));
  } finally {
    await stop();
  }
}

function announcedAddress(child: ChildProcessByStdio<null, Readable, Readable>): Promise<string> {
  return new Promise((resolve, reject) => {
    let output = "";
    function read(chunk: string): void {
      output += chunk;
      const address = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(output);
      if (address) resolve(address[0]);
    }
    child.stdout.setEncoding("utf8").on("data", read);
    child.stderr.setEncoding("utf8").on("data", read);
    child.on("close", () => reject(new Error(`The hub ended before it listened:\n${output}`)));
  });
}
