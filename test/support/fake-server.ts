import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "./hub.ts";
import { processesNaming } from "./processes.ts";

const MAIN = fileURLToPath(new URL("../fixtures/fake-server/main.mjs", import.meta.url));

export type Transport = "stdio" | "streamable_http" | "sse";

/** Every way that there is to speak to a server. */
export const KINDS = [
  { transport: "stdio", era: "legacy" },
  { transport: "stdio", era: "modern" },
  { transport: "streamable_http", era: "legacy" },
  { transport: "streamable_http", era: "modern" },
  { transport: "sse", era: "legacy" },
] as const;

export interface Quirks {
  era?: "legacy" | "modern";
  /** In place of the one tool `act`. Any tool does what `act` does. */
  tools?: object[];
  /** How many generated tools it lists besides. */
  toolCount?: number;
  pageSize?: number;
  /** The message of the error with which it answers `tools/list`. */
  failList?: string;
  /** It never answers a greeting. */
  silent?: boolean;
  onUnknown?: "ignore" | "exit";
  banner?: string;
  /** Its last words, in which ALL stands for its arguments and secrets. */
  exitAtOnce?: string;
  /** It ignores SIGTERM and the end of stdin, and has children that do too. */
  stubborn?: boolean;
  lostSessionStatus?: number;
  noNoticeStream?: boolean;
  refuseWith?: number;
  redirects?: Record<string, string>;
  endpointOrigin?: string;
  tls?: boolean;
}

export interface JournalEntry {
  event: string;
  /** A call's `id`, or for `start` the time at which the process began. */
  detail?: string | number;
  pid: number;
  time: number;
}

/** The test's side of `fixtures/fake-server`. The hub starts a stdio one, and this starts an HTTP one. */
export class FakeServer {
  readonly folder = scratchFolder();
  readonly certificate = join(this.folder, "tls.pem");
  port = 0;
  private child: ChildProcess | undefined;
  private quirks: Quirks = {};

  private constructor(readonly transport: Transport) {}

  static async start({ transport = "stdio", ...quirks }: Quirks & { transport?: Transport } = {}) {
    const server = new FakeServer(transport);
    writeFileSync(join(server.folder, "journal"), "");
    server.set(quirks);
    if (quirks.tls) server.makeCertificate();
    await server.listen();
    return server;
  }

  get url() {
    return `${this.quirks.tls ? "https" : "http"}://127.0.0.1:${this.port}/mcp`;
  }

  get settings() {
    const { transport } = this;
    if (transport !== "stdio") return { transport, url: this.url };
    return { transport, command: process.execPath, argsJson: [MAIN, this.folder, transport] };
  }

  /** An edit that takes a new connection, whose calls report the label. */
  labelled(label: string) {
    return this.transport === "stdio" ? { envJson: { LABEL: label } } : { headersJson: { "x-label": label } };
  }

  set(quirks: Quirks) {
    Object.assign(this.quirks, quirks);
    writeFileSync(join(this.folder, "draft"), JSON.stringify(this.quirks));
    renameSync(join(this.folder, "draft"), join(this.folder, "quirks.json"));
  }

  /** Lets the calls go on that were told to wait `until` this gate. */
  open(gate: string) {
    writeFileSync(join(this.folder, gate), "");
  }

  journal(event?: string): JournalEntry[] {
    const lines = readFileSync(join(this.folder, "journal"), "utf8").split("\n").slice(0, -1);
    return lines.map((line) => JSON.parse(line)).filter((entry) => !event || entry.event === event);
  }

  /** How often the call with this `id` among its arguments has run. */
  runs(id: string) {
    return this.journal("call").filter(({ detail }) => detail === id).length;
  }

  /** Its live processes, children included. */
  processes() {
    return processesNaming(this.folder);
  }

  /** Gives the processes that it went to. */
  signal(name: NodeJS.Signals) {
    const pids = this.processes();
    for (const pid of pids) {
      try {
        process.kill(pid, name);
      } catch {
        // It has ended in the meantime.
      }
    }
    return pids;
  }

  /** Starts an HTTP server, on the port that it had before. */
  async listen() {
    if (this.transport === "stdio") return;
    const args = [MAIN, this.folder, this.transport, String(this.port)];
    const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit"] });
    this.child = child;
    // Its unplanned death would otherwise pass for a fault of the hub.
    child.once("exit", (code, signal) => {
      if (this.child === child)
        console.error(`The fake server on port ${this.port} ended by itself: ${signal ?? code}`);
    });
    this.port = await new Promise((resolve, reject) => {
      child.stdout.once("data", (line) => resolve(Number(line)));
      child.once("exit", () => reject(new Error("The fake server did not start.")));
    });
  }

  async kill() {
    const { child } = this;
    this.child = undefined;
    const isRunning = child && child.exitCode === null && child.signalCode === null;
    this.signal("SIGKILL");
    if (isRunning) await once(child, "exit");
  }

  async restart() {
    await this.kill();
    await this.listen();
  }

  async dispose() {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private makeCertificate() {
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=fake -keyout - -out -";
    const args = [...request.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"];
    writeFileSync(this.certificate, execFileSync("openssl", args, { stdio: "pipe" }));
  }
}
