import { type ChildProcess, execFile, spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { MARK, type ProcessTrees, type Root, TERM_GRACE_MS } from "./process-trees.ts";
import { SharedRuns } from "./shared-runs.ts";

const POLL_MS = 25;
const SHELL_PATH = `/usr/bin:/bin:${process.env.PATH}`;
/** Prints the path and the mark of each process whose mark starts with `$1`. */
const CENSUS = `grep -aosH "${MARK}=$1[.0-9]*" /proc/[0-9]*/environ`;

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
  mark: string;
}

/** A tree is a process group and, where there is a /proc, the marked descendants that have left the group. */
export class PosixTrees implements ProcessTrees {
  private readonly census = new SharedRuns(() => markedProcesses(this.hubMark).catch(() => []));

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
      env: { PATH: SHELL_PATH },
    });
  }

  describe(roots: Root[]): string {
    return roots.map(({ pid }) => pid).join(" ");
  }

  /** A negative number stands for a group. */
  private async targetsOf(root: Root): Promise<number[]> {
    const marked = (await this.census.next()).filter(({ mark }) => mark === root.mark).map(({ pid }) => pid);
    // A member of the group must not get a second SIGTERM, which many programs take for "do not clean up".
    const groups = await Promise.all(marked.map(groupOf));
    return [-root.pid, ...marked.filter((_, index) => groups[index] !== root.pid)];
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

/** Another process does the reading, which would take a busy hub hundreds of turns of its event loop. */
async function markedProcesses(hubMark: string): Promise<MarkedProcess[]> {
  if (process.platform !== "linux") return [];
  // grep fails if any process has ended in the meantime, so its status says nothing.
  const listing = await new Promise<string>((resolve) => {
    execFile("/bin/sh", ["-c", CENSUS, "sh", hubMark], { env: { PATH: SHELL_PATH } }, (_error, stdout) =>
      resolve(stdout),
    );
  });
  const rows = listing.matchAll(/^\/proc\/(\d+)\/environ:\w+=(.+)$/gm);
  return [...rows].map(([, pid, mark = ""]) => ({ pid: Number(pid), mark }));
}

async function groupOf(pid: number): Promise<number> {
  const stat = await readFile(`/proc/${pid}/stat`, "latin1").catch(() => "");
  const [_state, _parent, group] = stat.slice(stat.lastIndexOf(") ") + 2).split(" ");
  return Number(group);
}
