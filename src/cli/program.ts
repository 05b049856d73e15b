import { Command } from "commander";
import { PRODUCT } from "../domain/product.ts";
import { ExitCode } from "./cli-error.ts";
import { addAgentCommands } from "./commands/agent-commands.ts";
import { addClientCommands } from "./commands/client-commands.ts";
import { addConnectCommand } from "./commands/connect-command.ts";
import { addDataCommands } from "./commands/data-commands.ts";
import { addHubCommands } from "./commands/hub-commands.ts";
import { addOversightCommands } from "./commands/oversight-commands.ts";
import { addProviderCommands } from "./commands/provider-commands.ts";
import { addServerCommands } from "./commands/server-commands.ts";
import { addToolCommands } from "./commands/tool-commands.ts";
import { addServeCommand } from "./serve.ts";

const HELP_END = `
Examples:
  toolyard serve           run the hub
  toolyard import          take over the servers that your clients have
  toolyard setup cursor    point a client at the hub

For a hub on another machine, set TOOLYARD_URL and TOOLYARD_ADMIN_TOKEN.`;

export function createProgram(): Command {
  const program = new Command("toolyard")
    .description("A hub for MCP servers: connect them once, and give each agent exactly its own tools.")
    .version(PRODUCT.version)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .addHelpText("after", HELP_END)
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : ExitCode.usage));
  addServeCommand(program.commandsGroup("Getting started:"));
  addClientCommands(program);
  addConnectCommand(program);
  addHubCommands(program.commandsGroup("The hub:"));
  addServerCommands(program.commandsGroup("Settings:"));
  addAgentCommands(program);
  addProviderCommands(program);
  addToolCommands(program.commandsGroup("Using tools:"));
  addOversightCommands(program.commandsGroup("Oversight:"));
  addDataCommands(program.commandsGroup("Files:"));
  // Commander's own would stop at the first word.
  program
    .commandsGroup("Help:")
    .command("help [command...]")
    .description("show a command's options and examples")
    .action((words: string[]) => void program.parse([...words, "--help"], { from: "user" }));
  return program;
}
