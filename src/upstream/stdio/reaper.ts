import { type ChildProcess, execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

const MARK = "MCP_PROCESS_TREE";
const TERM_GRACE_MS = 2000;
const POLL_MS = 50;
const IS_WINDOWS = process.platform === "win32";

/**
 * `signal SIGNAL MARK GROUP…` succeeds if it reached a process. Each server leads a process group. Where there is
 * a /proc, the mark in its environment also finds the descendants that have left the group.
 */
const SIGNAL = `signal() {
  name=$1 mark=$2 missed=1; shift 2
  for group; do kill -s "$name" -- "-$group" && missed=0; done
  for file in $(grep -lsF "${MARK}=$mark" /proc/[0-9]*/environ); do
    file=\${file#/proc/}; kill -s "$name" "\${file%/*}" && missed=0
  done
  return $missed
} 2>/dev/null`;

/** Keeps the latest list of groups that the hub has written, and ends them when the hub's end of the pipe closes. */
const WATCHDOG = `${SIGNAL}
trap '' HUP INT TERM
while read -r line; do groups=$line; done
signal TERM "$1" $groups && sleep ${TERM_GRACE_MS / 1000} && signal KILL "$1" $groups`;

export interface ProcessTree {
  /** Variables that the tree's first process has to start with. */
  readonly mark: Record<string, string>;
  adopt(pid: number): void;
  /** Sends SIGTERM to what is left of the tree, then SIGKILL. */
  end(): Promise<void>;
}

/** Ends process trees: on request, and through a shell that outlives the hub when the hub is killed. */
export class Reaper {
  private readonly hubMark = randomUUID();
  private readonly groups = new Set<number>();
  private watchdog: ChildProcess | undefined;
  private trees = 0;

  newTree(): ProcessTree {
    const mark = `${this.hubMark}.${++this.trees}.`;
    let root: number | undefined;
    this.report();
    return {
      mark: { [MARK]: mark },
      adopt: (pid) => {
        root = pid;
        this.groups.add(pid);
        this.report();
      },
      end: async () => {
        if (root === undefined) return;
        await (IS_WINDOWS ? succeeds("taskkill", ["/pid", String(root), "/t", "/f"]) : endGroup(root, mark));
        this.groups.delete(root);
        this.report();
      },
    };
  }

  async close(): Promise<void> {
    const watchdog = this.watchdog;
    if (!watchdog) return;
    this.watchdog = undefined;
    watchdog.stdin?.end();
    await once(watchdog, "close");
  }

  private report(): void {
    if (IS_WINDOWS) return;
    this.watchdog ??= this.startWatchdog();
    this.watchdog.stdin?.write(`${[...this.groups].join(" ")}\n`);
  }

  private startWatchdog(): ChildProcess {
    const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, "toolyard-watchdog", this.hubMark], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
      env: {},
    });
    const forget = (): void => {
      if (this.watchdog === watchdog) this.watchdog = undefined;
    };
    watchdog.stdin.on("error", forget);
    return watchdog.on("error", forget).on("exit", (_code, signal) => {
      const wasKilled = this.watchdog === watchdog && signal !== null;
      forget();
      if (wasKilled) this.report();
    });
  }
}

async function endGroup(group: number, mark: string): Promise<void> {
  const signal = (name: string): Promise<boolean> =>
    succeeds("/bin/sh", ["-c", `${SIGNAL}\nsignal "$@"`, "sh", name, mark, String(group)]);
  if (!(await signal("TERM"))) return;
  const deadline = Date.now() + TERM_GRACE_MS;
  for (let wait = POLL_MS; Date.now() < deadline; wait *= 1.5) {
    await sleep(wait);
    if (!(await signal("0"))) return;
  }
  await signal("KILL");
}

function succeeds(command: string, args: string[]): Promise<boolean> {
  return new Promise((resolve) => execFile(command, args, { windowsHide: true }, (error) => resolve(!error)));
}
