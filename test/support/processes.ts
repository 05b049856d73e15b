import { readdirSync, readFileSync, readlinkSync } from "node:fs";

// These read Linux's /proc. A process can end at any moment, and then has nothing to read.
function attempt<Value>(read: () => Value) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const procFile = (pid: number, name: string) => attempt(() => readFileSync(`/proc/${pid}/${name}`, "latin1")) ?? "";
const allPids = () => readdirSync("/proc").map(Number).filter(Number.isInteger);

/** The live processes that have `argument` on their command line. */
export function processesNaming(argument: string) {
  return allPids().filter((pid) => procFile(pid, "cmdline").split("\0").includes(argument));
}

/** A zombie has no command line. */
export const isAlive = (pid: number) => procFile(pid, "cmdline") !== "";

export function descendantsOf(ancestor: number): number[] {
  const parents = new Map(allPids().map((pid) => [pid, Number(/^PPid:\s*(\d+)/m.exec(procFile(pid, "status"))?.[1])]));
  const below = (parent: number): number[] =>
    [...parents.keys()].filter((pid) => parents.get(pid) === parent).flatMap((pid) => [pid, ...below(pid)]);
  return below(ancestor);
}

/** The processor time that it has used, which a busy machine changes little. */
export function cpuMs(pid: number) {
  const [user, system] = procFile(pid, "stat").split(") ").at(-1)!.split(" ").slice(11, 13);
  return 10 * (Number(user) + Number(system));
}

/** What each open file descriptor leads to. */
export function openFiles(pid: number) {
  return readdirSync(`/proc/${pid}/fd`).map((fd) => attempt(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? "");
}

/** How many open TCP connections there are to a port on this machine. */
export function connectionsTo(port: number) {
  const remote = `:${port.toString(16).toUpperCase().padStart(4, "0")}`;
  const rows = readFileSync("/proc/net/tcp", "latin1")
    .split("\n")
    .map((row) => row.trim().split(/\s+/));
  return rows.filter(([, , to, state]) => to?.endsWith(remote) && state === "01").length;
}
