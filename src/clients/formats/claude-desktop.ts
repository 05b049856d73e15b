import type { Client } from "../client.ts";
import { hasAny } from "../document.ts";

export const claudeDesktop: Client = {
  id: "claude-desktop",
  name: "Claude Desktop",
  userFiles: (machine) => [machine.inAppData("Claude/claude_desktop_config.json")],
  projectFiles: [],
  recognises: (document) => hasAny(document, ["globalShortcut", "preferences", "isUsingBuiltInNodeForMcp"]),
  sections: () => [{ path: ["mcpServers"] }],
  variables: [],
  // Its file takes stdio servers only.
  hubEntry: ({ url, key, program: [command, ...args] }) => ({
    command,
    args: [...args, "connect"],
    env: { TOOLYARD_URL: url, TOOLYARD_AGENT_KEY: key },
  }),
};
