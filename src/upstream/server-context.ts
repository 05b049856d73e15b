import type { ServerLog } from "./server-log.ts";
import type { Reaper } from "./stdio/reaper.ts";

/** What a connection needs besides the server's settings. */
export interface ServerContext {
  hubEnv: NodeJS.ProcessEnv;
  reaper: Reaper;
  log: ServerLog;
  /** The working folder of a server that names none. It is made if need be. */
  ownFolder: string;
}
