#!/usr/bin/env node
import { showStatus } from "./actions/status.ts";
import { CliError } from "./cli-error.ts";
import { HubClient } from "./rest/hub-client.ts";
import { endQuietlyWithReader, note, red } from "./terminal/output.ts";

async function main(args: string[]): Promise<void> {
  // Prompts and monitors run this one all day, and loading the parser would add a fifth to its time.
  if (/^status( --json)?$/.test(args.join(" "))) {
    endQuietlyWithReader();
    return showStatus(new HubClient(), { json: args.includes("--json") });
  }
  const { createProgram } = await import("./program.ts");
  await createProgram().parseAsync();
}

// With no top-level await, the bundler can keep what the commands share in one file, which starts sooner.
main(process.argv.slice(2)).catch((error) => {
  if (!(error instanceof CliError)) throw error;
  if (error.message) note(red(error.message));
  process.exitCode = error.exitCode;
});
