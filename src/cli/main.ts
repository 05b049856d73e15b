#!/usr/bin/env node
import { Command } from "commander";
import { PRODUCT } from "../domain/product.ts";
import { addClientCommands } from "./client-commands.ts";
import { addConnectCommand } from "./connect.ts";
import { addServeCommand } from "./serve.ts";

const program = new Command("toolyard")
  .description("A hub for MCP servers: connect them once, and give each agent exactly its own tools.")
  .version(PRODUCT.version);
addServeCommand(program);
addConnectCommand(program);
addClientCommands(program);
await program.parseAsync();
