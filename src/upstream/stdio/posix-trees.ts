import { type ChildProcess, spawn } from "node:child_process";
import { readdir, readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { MARK, type ProcessTrees, type Root, TERM_GRACE_MS } from "./process-trees.ts";
import { SharedRuns } from "./shared-runs.ts";

const POLL_MS = 25;
const FILES_AT_ONCE = 16;
const MARK_IN_ENVIRONMENT = new RegExp(`(?:^|\0)${MARK}=([^\0]*)`);

/** `$1` starts every mark of this hub. A shell costs a fraction of what a second Node process would. */
const WATCHDOG = `trap '' HUP INT TERM
signal() {
  missed=1
  for group in $groups; do kill -s "$1" -- "-$group" && missed=0; done
  for file in $(grep -lsF "${MARK}=$mark" /proc/[0-9]*/environ); do
    file=\${file#/proc/}; kill -s "$1" "\${file%/*}" && missed=0
  done
  return $missed
}
mark=$1
while read -r line; do groups=$line; done
signal TERM && sleep ${TERM_GRACE_MS / 1000}
signal KILL`;

interface MarkedProcess {
  pid: number;
  group: number;
  mark: string;
}

/** A tree is a process group and, where there is a /proc, the marked descendants that have left the group. */
export class PosixTrees implements ProcessTrees {
  private readonly census = new SharedRuns(() => markedProcesses(this.hubMark));

  constructor(private readonly hubMark: string) {}

  async end(root: Root): Promise<void> {
    let alive = signal(await this.targetsOf(root), "SIGTERM");
    if (alive.length === 0) return;
    for (const deadline = Date.now() + TERM_GRACE_MS; alive.length > 0 && Date.now() < deadline; ) {
      await sleep(POLL_MS);
      alive = signal(alive, 0);
    }
    signal(await this.targetsOf(root), "SIGKILL");
  }

  startWatchdog(): ChildProcess {
    return spawn("/bin/sh", ["-c", WATCHDOG, "toolyard-watchdog", this.hubMark], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
      env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    });
  }

  describe(roots: Root[]): string {
    return roots.map(({ pid }) => pid).join(" ");
  }

  /** A negative number stands for a group. */
  private async targetsOf(root: Root): Promise<number[]> {
    const strays = (await this.census.next()).filter(({ mark, group }) => mark === root.mark && group !== root.pid);
    return [-root.pid, ...strays.map(({ pid }) => pid)];
  }
}

/** Gives the targets that were there to get the signal. */
function signal(targets: number[], name: NodeJS.Signals | 0): number[] {
  return targets.filter((target) => {
    try {
      return process.kill(target, name);
    } catch {
      return false;
    }
  });
}

async function markedProcesses(hubMark: string): Promise<MarkedProcess[]> {
  const pids = (await readdir("/proc").catch(() => [])).map(Number).filter(Number.isInteger);
  const found: MarkedProcess[] = [];
  const inspect = async (pid: number): Promise<void> => {
    const mark = MARK_IN_ENVIRONMENT.exec(await readFile(`/proc/${pid}/environ`, "latin1"))?.[1];
    if (!mark?.startsWith(hubMark)) return;
    const stat = await readFile(`/proc/${pid}/stat`, "latin1");
    const [_state, _parent, group] = stat.slice(stat.lastIndexOf(") ") + 2).split(" ");
    found.push({ pid, group: Number(group), mark });
  };
  // A process that cannot be read has ended, or is another user's.
  while (pids.length > 0) await Promise.allSettled(pids.splice(0, FILES_AT_ONCE).map(inspect));
  return found;
}
