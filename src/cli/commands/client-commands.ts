import type { Command } from "commander";
import { define, lazy } from "./define.ts";

const CLIENTS = `
Clients:
  claude-code, claude-desktop, cline, codex, cursor, gemini, opencode, vscode,
  windsurf, zed`;

export function addClientCommands(program: Command): void {
  define(program, {
    usage: "import",
    summary: "add the servers that your MCP clients already have",
    examples: ["import", "import --client cursor --dry-run", "import team-servers.json --project . --yes"],
  })
    .argument("[files...]", "config files; by default the installed clients' and this folder's")
    .option("-y, --yes", "do not ask")
    .option("--dry-run", "only show the plan")
    .option("--client <client>", "whose files these are")
    .option("--project <folder>", "the project that the named files belong to")
    .addHelpText("after", CLIENTS)
    .action(lazy(() => import("../actions/clients/import.ts"), "importFiles"));

  define(program, {
    usage: "setup",
    summary: "make a key, and connect an MCP client to the hub with it",
    examples: ["setup cursor", "setup claude-desktop --write", "setup codex --agent default --write --yes"],
  })
    .argument("<client>", "one of the clients below")
    .option("--agent <name>", "an existing agent, in place of one named after the client")
    .option("--write", "edit the client's config file, after a backup")
    .option("-y, --yes", "with --write, take out the entries that the hub now serves without asking")
    .addHelpText("after", CLIENTS)
    .action(lazy(() => import("../actions/clients/setup.ts"), "setUp"));
}
