import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { withDeadline } from "./deadline.ts";
import type { Scope } from "./scope.ts";

const probe = fileURLToPath(new URL("probe.cjs", import.meta.url));

/** A Node process in a group of its own, with the probe preloaded. */
export class MeasuredProcess {
  readonly child: ChildProcessWithoutNullStreams;
  private readonly exit: Promise<unknown>;
  private lastErrors = "";

  constructor(args: string[], env: NodeJS.ProcessEnv) {
    this.child = spawn(process.execPath, ["--require", probe, ...args], {
      env,
      detached: true,
      stdio: ["pipe", "pipe", "pipe", "ipc"],
    }) as ChildProcessWithoutNullStreams;
    this.exit = once(this.child, "exit");
    this.child.stdout.resume();
    this.child.stderr.on("data", (chunk) => {
      this.lastErrors = (this.lastErrors + chunk).slice(-1000);
    });
  }

  /** User and system time of all its threads, without its children. */
  cpuMicroseconds(): Promise<number> {
    return this.ask("cpu");
  }

  /** Returns the bytes of heap and buffers that are still in use. */
  collectGarbage(): Promise<number> {
    return this.ask("collectGarbage");
  }

  startProfile(): Promise<void> {
    return this.ask("startProfile");
  }

  /** Returns the text of a `.cpuprofile` file. */
  stopProfile(): Promise<string> {
    return this.ask("stopProfile");
  }

  /** Waits until the address answers in a way that `isReady` accepts; by default, until it answers at all. */
  async untilServing(url: string, isReady = (_: Response): boolean | Promise<boolean> => true): Promise<void> {
    const signal = AbortSignal.timeout(30_000);
    while (!signal.aborted) {
      this.assertRunning();
      const response = await fetch(url, { signal }).catch(() => undefined);
      if (response && (await isReady(response))) return;
      await sleep(20);
    }
    throw new Error(`${url} was not ready within 30 s`);
  }

  /** Ends the whole group, because some gateways leave their children behind. */
  async stop(): Promise<void> {
    this.signalGroup("SIGTERM");
    await Promise.race([this.exit, sleep(3000, undefined, { ref: false })]);
    this.signalGroup("SIGKILL");
    await this.exit;
  }

  private signalGroup(signal: NodeJS.Signals): void {
    try {
      process.kill(-Number(this.child.pid), signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
    }
  }

  private assertRunning(): void {
    const ending = this.child.exitCode ?? this.child.signalCode;
    if (ending !== null) throw new Error(`exited with ${ending}: ${this.lastErrors}`);
  }

  private async ask<Value>(command: string): Promise<Value> {
    this.assertRunning();
    this.child.send(command);
    const [reply] = await withDeadline(60, once(this.child, "message"));
    return reply.value;
  }
}

export function startProcess(scope: Scope, args: string[], env: NodeJS.ProcessEnv = {}): MeasuredProcess {
  const started = new MeasuredProcess(args, env);
  scope.defer(() => started.stop());
  return started;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
