import type { ChildProcess } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { PosixTrees } from "./posix-trees.ts";
import { MARK, type ProcessTrees, type Root } from "./process-trees.ts";
import { WindowsTrees } from "./windows-trees.ts";

export interface ProcessTree {
  child: ChildProcess;
  /** Ends what is left of the child and its descendants. */
  end(): Promise<void>;
}

/** Ends process trees: on request, and through a watchdog that outlives the hub when the hub is killed. */
export class Reaper {
  private readonly hubMark = randomUUID();
  private readonly trees: ProcessTrees =
    process.platform === "win32" ? new WindowsTrees() : new PosixTrees(this.hubMark);
  private readonly roots = new Set<Root>();
  private watchdog: ChildProcess | undefined;
  private planted = 0;

  /** `spawn` has to give the child these variables and, where there are any, a process group of its own. */
  plant(spawn: (variables: Record<string, string>) => ChildProcess): ProcessTree {
    const mark = `${this.hubMark}.${++this.planted}`;
    if (!this.watchdog) this.report();
    const startedAfter = Date.now();
    const child = spawn({ [MARK]: mark });
    if (child.pid === undefined) return { child, end: async () => {} };

    const root = { pid: child.pid, mark, startedAfter, startedBefore: Date.now() };
    this.roots.add(root);
    this.report();
    const end = async (): Promise<void> => {
      await this.trees.end(root);
      this.roots.delete(root);
      this.report();
    };
    return { child, end };
  }

  async close(): Promise<void> {
    const watchdog = this.watchdog;
    if (!watchdog) return;
    this.watchdog = undefined;
    watchdog.stdin?.end();
    await once(watchdog, "close");
  }

  /** A watchdog that cannot be started now is tried again at the next change. */
  private report(): void {
    this.watchdog ??= this.startWatchdog();
    this.watchdog?.stdin?.write(`${this.trees.describe([...this.roots])}\n`);
  }

  private startWatchdog(): ChildProcess | undefined {
    let watchdog: ChildProcess;
    try {
      watchdog = this.trees.startWatchdog().on("error", () => {});
    } catch {
      return undefined;
    }
    if (watchdog.pid === undefined) return undefined;
    watchdog.stdin?.on("error", () => {});
    return watchdog.on("exit", (_code, signal) => {
      if (this.watchdog !== watchdog) return;
      this.watchdog = undefined;
      if (signal !== null) this.report();
    });
  }
}
