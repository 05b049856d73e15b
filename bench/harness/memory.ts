import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { stdioServerScript } from "../upstream/upstream.ts";
import type { MeasuredProcess } from "./process.ts";

export const megabyte = 1024 * 1024;

/** Resident bytes of a gateway and of its own children, such as a watchdog. The servers that it runs do not count. */
export async function residentBytes(gateway: MeasuredProcess): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-ww", "-o", "pid=,ppid=,rss=,args="], {
    maxBuffer: 64 * megabyte,
  });
  let total = 0;
  for (const line of stdout.split("\n")) {
    const [pid, parent, kilobytes = 0] = line.trim().split(/\s+/, 3).map(Number);
    const isOwnChild = parent === gateway.child.pid && !line.includes(stdioServerScript);
    if (pid === gateway.child.pid || isOwnChild) total += kilobytes * 1024;
  }
  if (total === 0) throw new Error("the gateway is no longer running");
  return total;
}
