import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { SearchableTool } from "../../src/search/tool-index.ts";

export interface RealTool extends SearchableTool {
  /** The tool as an agent is shown it, under its prefixed name. */
  definition: { name: string };
}

const COMMANDS: Record<string, [program: string, ...args: string[]]> = {
  filesystem: ["mcp-server-filesystem", tmpdir()],
  memory: ["mcp-server-memory"],
  everything: ["mcp-server-everything"],
  "sequential-thinking": ["mcp-server-sequential-thinking"],
  github: ["mcp-server-github"],
  gitlab: ["mcp-server-gitlab"],
  slack: ["mcp-server-slack"],
  "google-maps": ["mcp-server-google-maps"],
  notion: ["notion-mcp-server"],
  playwright: ["playwright-mcp"],
};

/** Some servers will not start without these. Listing tools sends them nowhere. */
const DUMMY_TOKENS = {
  GITLAB_PERSONAL_ACCESS_TOKEN: "dummy",
  SLACK_BOT_TOKEN: "dummy",
  SLACK_TEAM_ID: "dummy",
  GOOGLE_MAPS_API_KEY: "dummy",
};

/** Starts each of the ten servers in turn and asks it for its tools. */
export async function listRealTools(): Promise<RealTool[]> {
  const realTools: RealTool[] = [];
  for (const [server, [program, ...args]] of Object.entries(COMMANDS)) {
    const command = fileURLToPath(new URL(`node_modules/.bin/${program}`, import.meta.url));
    const client = new Client({ name: "search-bench", version: "1" });
    await client.connect(new StdioClientTransport({ command, args, env: DUMMY_TOKENS, stderr: "ignore" }));
    const { tools } = await client.listTools().finally(() => client.close());
    for (const tool of tools) {
      realTools.push({ ...tool, server, definition: { ...tool, name: `${server}__${tool.name}` } });
    }
  }
  return realTools;
}
