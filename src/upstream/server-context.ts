import type { ServerSettings } from "../domain/server.ts";
import type { Authorizer } from "./oauth/authorizer.ts";
import type { ServerLog } from "./server-log.ts";
import type { Reaper } from "./stdio/reaper.ts";
import type { HttpTarget } from "./target.ts";

/** What a connection needs besides the server's settings. */
export interface ServerContext {
  hubEnv: NodeJS.ProcessEnv;
  reaper: Reaper;
  log: ServerLog;
  /** The working folder of a server that names none. It is made if need be. */
  ownFolder: string;
  /** The process is an ACP agent, not an MCP server. */
  speaksAcp?: boolean;
  /** Left out where there is no OAuth. */
  authorizerFor?(settings: ServerSettings, target: HttpTarget): Promise<Authorizer | undefined>;
}
