import { join } from "node:path";
import type { ServerSettings, TestOutcome } from "../domain/server.ts";
import type { Keyrings } from "./oauth/keyrings.ts";
import { oauthTarget } from "./oauth/oauth-target.ts";
import { authorizerFor } from "./oauth/token-authorizer.ts";
import type { ServerContext } from "./server-context.ts";
import { ServerLog } from "./server-log.ts";
import { Reaper } from "./stdio/reaper.ts";
import { testConnection } from "./test-connection.ts";

/** What the connections to all servers have in common. */
export class Upstreams {
  private readonly reaper = new Reaper();
  private readonly tests = new Map<Promise<TestOutcome>, AbortController>();

  constructor(
    private readonly dataDir: string,
    private readonly hubEnv: NodeJS.ProcessEnv,
    private readonly keyrings: Keyrings,
  ) {}

  contextFor(serverId: string, speaksAcp: boolean): ServerContext {
    const log = new ServerLog();
    return {
      hubEnv: this.hubEnv,
      reaper: this.reaper,
      log,
      speaksAcp,
      ownFolder: join(this.dataDir, "servers", serverId),
      authorizerFor: (settings, http) =>
        authorizerFor(oauthTarget(settings, http, this.hubEnv, log.redactor), serverId, this.keyrings, log),
    };
  }

  async test(settings: ServerSettings, speaksAcp: boolean, serverId = "unsaved"): Promise<TestOutcome> {
    const controller = new AbortController();
    const test = testConnection(settings, this.contextFor(serverId, speaksAcp), controller.signal);
    this.tests.set(test, controller);
    return test.finally(() => this.tests.delete(test));
  }

  /** Call it after the supervisors have closed. */
  async close(): Promise<void> {
    for (const controller of this.tests.values()) controller.abort();
    await Promise.all(this.tests.keys());
    await this.reaper.close();
  }
}
