#!/usr/bin/env node
import { Command } from "commander";
import { PRODUCT } from "../domain/product.ts";
import { CliError, ExitCode } from "./cli-error.ts";
import { addClientCommands } from "./client-commands.ts";
import { addConnectCommand } from "./connect.ts";
import { addServeCommand } from "./serve.ts";
import { note, red } from "./terminal/output.ts";

const program = new Command("toolyard")
  .description("A hub for MCP servers: connect them once, and give each agent exactly its own tools.")
  .version(PRODUCT.version)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : ExitCode.usage));
addServeCommand(program);
addClientCommands(program);
addConnectCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CliError)) throw error;
  if (error.message) note(red(error.message));
  process.exitCode = error.exitCode;
}
