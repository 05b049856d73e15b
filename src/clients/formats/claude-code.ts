import { type Client, endpointOf, headersOf, type Section, switchedOffIf } from "../client.ts";
import { anyServerHas, hasAny, listAt, type Table, tableAt } from "../document.ts";
import { DURATION } from "../draft.ts";
import type { Machine } from "../machine.ts";
import { bracedVariables, type VariableSyntax } from "../variables.ts";

const projectVariable: VariableSyntax = (text, draft) =>
  text.replace(/\$\{CLAUDE_PROJECT_DIR(:-[^{}]*)?\}/g, () => draft.projectFor("CLAUDE_PROJECT_DIR"));

export const claudeCode: Client = {
  id: "claude-code",
  name: "Claude Code",
  userFiles: (machine) => [userFile(machine)],
  projectFiles: [".mcp.json"],
  recognises: (document) =>
    !("mcp_servers" in document) &&
    (hasAny(document, ["projects", "numStartups", "userID"]) || anyServerHas(document, ["headersHelper"])),
  sections: (document) => [
    { path: ["mcpServers"] },
    ...Object.entries(tableAt(document, "projects")).map(
      ([project, settings]): Section => ({
        path: ["projects", project, "mcpServers"],
        project,
        additions: (key) => switchedOffIf(lists(settings, "disabledMcpServers", key)),
      }),
    ),
  ],
  variables: [projectVariable, bracedVariables],
  read(draft) {
    // It ignores a timeout below one second.
    if ((DURATION.safeParse(draft.unread.get("timeout")).data ?? 1000) < 1000) draft.unread.delete("timeout");
    draft.takeTimeout("timeout", "readTimeoutSeconds", 1000);
  },
  switchedOffElsewhere(read, machine, project) {
    if (project === undefined) return () => false;
    const settings: Table[] = [
      tableAt(read(userFile(machine)), "projects", project.replaceAll("\\", "/")),
      read(machine.inMovable("CLAUDE_CONFIG_DIR", ".claude", "settings.json")),
      read(machine.join(project, ".claude/settings.json")),
      read(machine.join(project, ".claude/settings.local.json")),
    ];
    return (key) =>
      settings.some((table) => lists(table, "disabledMcpjsonServers", key) || lists(table, "disabledMcpServers", key));
  },
  hubEntry: (hub) => ({ type: "http", url: endpointOf(hub), headers: headersOf(hub) }),
};

function userFile(machine: Machine): string {
  return machine.inMovable("CLAUDE_CONFIG_DIR", ".", ".claude.json");
}

function lists(settings: unknown, field: string, key: string): boolean {
  return listAt(settings, field)?.includes(key) ?? false;
}
