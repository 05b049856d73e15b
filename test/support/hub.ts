import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const TOOLYARD = fileURLToPath(new URL("../../dist/toolyard.js", import.meta.url));
export const ADMIN_TOKEN = "admin-token-for-the-tests";

export interface HubOptions {
  env?: Record<string, string | undefined>;
  args?: string[];
  dataDir?: string;
  /** The command line up to `serve`, if it is not this checkout's build. */
  command?: string[];
}

export const scratchFolder = () => mkdtempSync(join(tmpdir(), "toolyard-test-"));

/** The built hub as a process of its own, driven over HTTP as a user would. */
export class TestHub {
  url = "";
  /** All that it has printed, over all its runs. */
  output = "";
  process!: ChildProcess;
  readonly dataDir: string;
  private port = "0";

  constructor(private readonly options: HubOptions = {}) {
    this.dataDir = options.dataDir ?? scratchFolder();
  }

  static start(options?: HubOptions) {
    return new TestHub(options).start();
  }

  /** Rejects with the hub's output if it exits. A later start takes the same port. */
  async start(env: HubOptions["env"] = {}) {
    const [command, ...leading] = this.options.command ?? [process.execPath, TOOLYARD];
    const args = [...leading, "serve", "--port", this.port, "--data-dir", this.dataDir, ...(this.options.args ?? [])];
    this.process = spawn(command!, args, {
      env: { ...process.env, TOOLYARD_ADMIN_TOKEN: ADMIN_TOKEN, ...this.options.env, ...env },
    });
    const before = this.output.length;
    this.url = await new Promise((resolve, reject) => {
      const read = (chunk: Buffer) => {
        this.output += chunk;
        const url = /running at (\S+)\n/.exec(this.output.slice(before))?.[1];
        if (url) resolve(url);
      };
      this.process.stdout!.on("data", read);
      this.process.stderr!.on("data", read);
      this.process.on("close", (code) => reject(new Error(`exit ${code}: ${this.output.slice(before)}`)));
    });
    this.port = new URL(this.url).port;
    return this;
  }

  /** Gives the exit code. */
  async stop(signal: NodeJS.Signals = "SIGTERM") {
    if (this.process.exitCode === null && this.process.signalCode === null) {
      this.process.kill(signal);
      await once(this.process, "exit");
    }
    return this.process.exitCode;
  }

  async restart(signal?: NodeJS.Signals) {
    await this.stop(signal);
    return this.start();
  }

  /** Stops it and deletes its data. */
  async dispose() {
    await this.stop();
    rmSync(this.dataDir, { recursive: true, force: true });
  }

  /** Gives the whole envelope. A string or bytes are sent as they are. */
  async request(method: string, path: string, body?: unknown, token = ADMIN_TOKEN) {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body),
    });
    const envelope = (await response.json()) as { code: number; msg: string; data: any };
    if (envelope.code !== response.status) throw new Error(`HTTP ${response.status} came with code ${envelope.code}`);
    return envelope;
  }

  /** Gives `data`, and throws unless the request succeeded. */
  async api(method: string, path: string, body?: unknown) {
    const { code, msg, data } = await this.request(method, path, body);
    if (code !== 200) throw new Error(`${method} ${path}: ${code} ${msg}`);
    return data;
  }

  /** Adds a server, and throws unless it has connected. */
  async addServer(settings: object) {
    const server = await this.api("POST", "/mcp/servers", settings);
    if (server.lastStatus !== "connected") throw new Error(`${server.name}: ${server.lastError}`);
    return server;
  }

  /** Adds an agent with these bindings and a key. */
  async addAgent(name: string, bindings: unknown[], settings: object = {}) {
    const { id } = await this.api("POST", "/agents", { name, ...settings });
    await this.api("PUT", `/agents/${id}/tools`, bindings);
    const { key, id: keyId } = await this.api("POST", `/agents/${id}/keys`);
    return { id: id as string, key: key as string, keyId: keyId as string };
  }

  /** Calls a tool through REST, and gives its MCP result. */
  call(agentId: string, toolName: string, args: unknown = {}) {
    return this.api("POST", `/agents/${agentId}/tools/${toolName}/call`, args);
  }
}
