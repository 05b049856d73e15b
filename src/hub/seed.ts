import { DEFAULT_AGENT_SETTINGS } from "../domain/agent.ts";
import { DEFAULT_SERVER_SETTINGS, type ServerSettings } from "../domain/server.ts";
import { AgentRows } from "../store/agent-rows.ts";
import type { Database } from "../store/database.ts";
import { ServerRows } from "../store/server-rows.ts";

const WORKSPACE: ServerSettings = {
  ...DEFAULT_SERVER_SETTINGS,
  name: "workspace",
  description: "Files in a folder of its own, through the official filesystem server.",
  command: "npx",
  args: ["-y", "@modelcontextprotocol/server-filesystem", "."],
  enabled: false,
};

/** What a first start creates, once, however many replicas start together. */
export function seed(database: Database): Promise<void> {
  return database.change(async () => {
    if (await database.hasIssuedId("agent")) return;
    await database.atomically(async (transaction) => {
      await new ServerRows(transaction).insert(WORKSPACE, { builtin: true, managedBy: null });
      const settings = { ...DEFAULT_AGENT_SETTINGS, name: "default", description: "Has every tool of every server." };
      await new AgentRows(transaction).insert(settings, [{ serverId: null, rawName: null, options: {} }]);
    });
  });
}
