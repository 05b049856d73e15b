import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { FakeServer, type Quirks } from "../support/fake-server.ts";
import { ADMIN_TOKEN, scratchFolder, TestHub, TOOLYARD } from "../support/hub.ts";

export const PATIENCE = { timeout: 30_000 };
export const UNSAFE = /[^\P{Cc}\t\n]|\p{Bidi_Control}/u;
export const HOSTILE = "a\u001b[2Jb\u009b31mc\u202ed\re";

/** A user's shell, in a folder of its own. A command line is its words in a string, then any further words. */
export class Shell {
  constructor(
    private readonly env: () => Record<string, string | undefined>,
    private readonly input = "",
    readonly folder = realpathSync(scratchFolder()),
  ) {}

  with(env: Record<string, string | undefined>, input = "") {
    return new Shell(() => ({ ...this.env(), ...env }), input, this.folder);
  }

  /** For a command that keeps running. */
  start(line: string, ...words: string[]) {
    const env = { PATH: process.env.PATH, HOME: this.folder, TOOLYARD_DATA_DIR: this.folder, ...this.env() };
    const child = spawn(process.execPath, [TOOLYARD, ...line.split(" "), ...words], { env, cwd: this.folder });
    const ended = once(child, "close").then(([code]) => ({ code, stdout: run.stdout, stderr: run.stderr }));
    const run = { stdout: "", stderr: "", ended, child };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        run[stream] += text;
      });
    }
    child.stdin.on("error", () => {}).end(this.input);
    onTestFinished(() => void child.kill());
    return run;
  }

  run(line: string, ...words: string[]) {
    return this.start(line, ...words).ended;
  }

  /** Gives stdout, and fails the test unless the command succeeded. */
  async ok(line: string, ...words: string[]) {
    const { code, stdout, stderr } = await this.run(line, ...words);
    expect(code, `toolyard ${line}: ${stdout}${stderr}`).toBe(0);
    return stdout;
  }

  async json(line: string, ...words: string[]) {
    return JSON.parse(await this.ok(`${line} --json`, ...words));
  }

  /** Gives stderr, and fails the test unless the command ended with this code. */
  async fails(exitCode: number, line: string, ...words: string[]) {
    const { code, stdout, stderr } = await this.run(line, ...words);
    expect(code, `toolyard ${line}: ${stdout}${stderr}`).toBe(exitCode);
    expect(stderr).not.toMatch(/\n {4}at /);
    return stderr;
  }

  write(name: string, content: string | Buffer) {
    writeFileSync(join(this.folder, name), content);
  }

  read(name: string) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  dispose() {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** A hub for the whole test file, and a shell that is pointed at it. */
export function hubAndShell() {
  const hub = new TestHub();
  const shell = new Shell(() => ({ TOOLYARD_URL: hub.url, TOOLYARD_ADMIN_TOKEN: ADMIN_TOKEN }));
  beforeAll(async () => void (await hub.start()));
  afterAll(async () => {
    await hub.dispose();
    shell.dispose();
  });
  return { hub, shell };
}

/** A server in the hub for one test. */
export async function addFake(hub: TestHub, name: string, quirks: Quirks = {}, settings: object = {}) {
  const fake = await FakeServer.start(quirks);
  const { id } = await hub.addServer({ name, ...fake.settings, ...settings });
  onTestFinished(async () => {
    await hub.request("DELETE", `/mcp/servers/${id}`);
    await fake.dispose();
  });
  return { fake, id };
}

/** Something other than a hub, for one test. Gives its address. */
export async function listen(answer: RequestListener, port = 0) {
  const server = createServer(answer);
  await once(server.listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
