import { fileURLToPath } from "node:url";
import type { Era } from "./fixture/fixture.ts";
import { serveOverHttp } from "./fixture/http.ts";
import { assertConnected, type ServerRecord, withHub } from "./hub.ts";
import { startKeyProxy } from "./key-proxy.ts";
import type { Endpoint } from "./listen.ts";
import type { Run, Suite } from "./suite.ts";
import { judge, type Verdict } from "./verdict.ts";

const FIXTURE = fileURLToPath(new URL("fixture/main.ts", import.meta.url));

export interface FixtureOptions {
  era: Era;
  stdio?: boolean;
  /** Leaves the hub out, to tell its faults from the fixture's. */
  direct?: boolean;
}

/** Runs a revision's server scenarios against a new hub with the fixture behind it. */
export async function runServerSet(
  suite: Suite,
  revision: string,
  scenarios: string[],
  { era, stdio, direct }: FixtureOptions,
): Promise<Verdict[]> {
  function runAt(url: string): Promise<Run> {
    return suite.run("server", ["--url", url, "--requirements", revision]);
  }

  function runThroughHub(connection: object): Promise<Run> {
    return withHub(async (hub) => {
      // The suite knows only bare names, and asks for roots, which an older server gets only when isolated.
      const isolation = era === "legacy" ? "per-agent" : "shared";
      const settings = { name: "fixture", prefixTools: false, forwardRoots: true, isolation, ...connection };
      assertConnected(await hub.api<ServerRecord>("POST", "/mcp/servers", settings));
      return withEndpoint(await startKeyProxy(`${hub.url}/mcp`, await hub.createDefaultAgentKey()), runAt);
    });
  }

  async function runFixture(): Promise<Run> {
    if (direct) return withEndpoint(await serveOverHttp(era), runAt);
    if (stdio) {
      const argsJson = ["--import", import.meta.resolve("tsx"), FIXTURE, "--stdio", "--era", era];
      return runThroughHub({ transport: "stdio", command: process.execPath, argsJson });
    }
    return withEndpoint(await serveOverHttp(era), (url) => runThroughHub({ transport: "streamable_http", url }));
  }

  const run = await runFixture();
  return scenarios.map((scenario) => judge(scenario, run));
}

async function withEndpoint(endpoint: Endpoint, use: (url: string) => Promise<Run>): Promise<Run> {
  try {
    return await use(endpoint.url);
  } finally {
    endpoint.close();
  }
}
