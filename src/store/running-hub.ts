import type { Logger } from "../domain/logger.ts";
import { type DataFolder, HUB_URL_FILE } from "./data-folder.ts";

const HUB_PID_FILE = "hub-pid";

/** Tells the local CLI where this hub listens. It gives the function that takes that back. */
export function announceHub(folder: DataFolder, url: string, logger: Logger): () => Promise<void> {
  const discardPid = folder.keep(HUB_PID_FILE, String(process.pid), logger);
  const discardUrl = folder.keep(HUB_URL_FILE, url, logger);
  return () => discardUrl().then(discardPid);
}

/** Whether the folder's hub ended with no time to take its address back, which may be anyone's by now. */
export function wasHubKilled(folder: DataFolder): boolean {
  const pid = folder.read(HUB_PID_FILE);
  if (pid === undefined) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch {
    // Also if the id has passed to another user's process: only the hub's own user and root can read the file.
    return true;
  }
}
