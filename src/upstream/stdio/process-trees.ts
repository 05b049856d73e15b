import type { ChildProcess } from "node:child_process";

/** The variable whose value tells which tree a process belongs to. Descendants inherit it. */
export const MARK = "MCP_PROCESS_TREE";
/** How long a tree has between being asked to end and being killed. */
export const TERM_GRACE_MS = 2000;

/** The first process of a tree. */
export interface Root {
  pid: number;
  mark: string;
  /** The process came to be between these two times, which tells it from a later one with its pid. */
  startedAfter: number;
  startedBefore: number;
}

/** How one kind of system finds and ends all that a process has started. */
export interface ProcessTrees {
  /** Never rejects. */
  end(root: Root): Promise<void>;
  /** Starts a process that outlives the hub, and ends the trees on the last line of its stdin when that closes. */
  startWatchdog(): ChildProcess;
  /** The line that names these trees to the watchdog. */
  describe(roots: Root[]): string;
}
