import type { Command } from "commander";
import type { ImportOptions } from "./clients/import.ts";
import type { SetupOptions } from "./clients/setup.ts";

const CLIENTS = `
Clients:
  claude-code, claude-desktop, cline, codex, cursor, gemini, opencode, vscode,
  windsurf, zed
`;

export function addClientCommands(program: Command): void {
  program
    .command("import")
    .description("add the servers that your MCP clients already have")
    .argument("[files...]", "config files; by default the installed clients' and this folder's")
    .option("-y, --yes", "do not ask")
    .option("--dry-run", "only show the plan")
    .option("--client <client>", "whose files these are")
    .option("--project <folder>", "the project that the named files belong to")
    .option("--json", "print the report as JSON")
    .addHelpText(
      "after",
      `${CLIENTS}
Examples:
  toolyard import
  toolyard import --client cursor --dry-run
  toolyard import team-servers.json --project . --yes`,
    )
    .action(async (files: string[], options: ImportOptions) => {
      const { runImport } = await import("./clients/import.ts");
      await runImport(files, options);
    });

  program
    .command("setup")
    .description("make a key, and connect an MCP client to the hub with it")
    .argument("<client>", "one of the clients below")
    .option("--agent <name>", "an existing agent, in place of one named after the client")
    .option("--write", "edit the client's config file, after a backup")
    .option("-y, --yes", "with --write, take out the entries that the hub now serves without asking")
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      `${CLIENTS}
Examples:
  toolyard setup cursor
  toolyard setup claude-desktop --write
  toolyard setup codex --agent default --write --yes`,
    )
    .action(async (client: string, options: SetupOptions) => {
      const { runSetup } = await import("./clients/setup.ts");
      await runSetup(client, options);
    });
}
