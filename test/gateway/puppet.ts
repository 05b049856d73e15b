import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { vi } from "vitest";
import { TestHub } from "../support/hub.ts";

const SERVER = fileURLToPath(new URL("puppet-server.mjs", import.meta.url));

export interface Mode {
  era: "legacy" | "modern" | "both";
  /** What it does with a request of the era that it does not speak, if not refuse it. */
  onOtherEra?: "ignore" | "die";
  startGate?: string;
  /** JSON text that goes at the end of its list of tools. */
  extraTools?: string;
}

export const until = <Value>(check: () => Value | Promise<Value>) =>
  vi.waitFor(check, { timeout: 30_000, interval: 20 });

export const FORM = {
  ask: "elicitation/create",
  params: { message: "Who?", requestedSchema: { type: "object", properties: { name: { type: "string" } } } },
};

/** One server of puppet-server.mjs. Its name is also its prefix and the scheme of its resources. */
export class Puppet {
  id = "";

  constructor(
    readonly name: string,
    readonly folder: string,
  ) {
    writeFileSync(join(folder, "journal"), "");
  }

  get tool() {
    return `${this.name}__run`;
  }

  get uri() {
    return `${this.name}://note`;
  }

  get journal() {
    return readFileSync(join(this.folder, "journal"), "utf8");
  }

  /** The params of a `tools/call`. */
  call(...steps: object[]) {
    return { name: this.tool, arguments: { steps } };
  }

  become(mode: Mode) {
    writeFileSync(join(this.folder, "next-mode"), JSON.stringify({ ...mode, scheme: this.name }));
    renameSync(join(this.folder, "next-mode"), join(this.folder, "mode"));
  }

  open(gate: string) {
    writeFileSync(join(this.folder, gate), "");
  }

  got(...methods: string[]): any[] {
    const messages = this.journal.split("\n").slice(0, -1);
    return messages.map((line) => JSON.parse(line)).filter(({ method }) => methods.includes(method));
  }

  reached(mark: string) {
    return until(() => this.got(`mark ${mark}`)[0] ?? Promise.reject(new Error(`No call has reached ${mark}.`)));
  }
}

/** A hub, its puppets, and whatever else has to be closed with it. */
export class Stage {
  readonly hub = new TestHub();
  private readonly closers: (() => unknown)[] = [];
  private count = 0;

  defer(close: () => unknown) {
    this.closers.push(close);
  }

  async close() {
    await Promise.all(this.closers.map((close) => close()));
    await this.hub.dispose();
  }

  /** Makes a puppet and its settings, without adding it to the hub. */
  async prepare(mode: Mode, transport = "stdio") {
    const puppet = new Puppet(`p${++this.count}`, mkdtempSync(join(this.hub.dataDir, "puppet-")));
    puppet.become(mode);
    const { name, folder } = puppet;
    if (transport === "stdio")
      return { puppet, settings: { name, command: process.execPath, argsJson: [SERVER, folder] } };
    const child: ChildProcess = spawn(process.execPath, [SERVER, folder, "http"]);
    this.defer(() => child.kill());
    const url = `http://127.0.0.1:${Number((await once(child.stdout!, "data"))[0])}/mcp`;
    return { puppet, settings: { name, transport: "streamable_http", url } };
  }

  async puppet(mode: Mode, transport = "stdio", more: object = {}) {
    const { puppet, settings } = await this.prepare(mode, transport);
    puppet.id = (await this.hub.addServer({ ...settings, ...more })).id;
    return puppet;
  }

  agent(...puppets: { name: string }[]) {
    return this.hub.addAgent(
      `agent ${++this.count}`,
      puppets.map(({ name }) => `${name}__*`),
    );
  }
}
