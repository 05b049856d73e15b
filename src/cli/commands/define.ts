import type { Command, Option } from "commander";
import { HubClient, Refusal } from "../rest/hub-client.ts";
import { endQuietlyWithReader } from "../terminal/output.ts";
import { inFlags } from "./in-flags.ts";

type Action = (hub: HubClient, ...args: never[]) => Promise<void>;

interface Definition {
  /** The name and arguments, such as `show <name>`. */
  usage: string;
  summary: string;
  examples: string[];
  aliases?: string[];
  options?: Option[];
  /** It runs when its group is given no command. */
  isDefault?: boolean;
}

/** A command that talks to the hub. Each takes `--json`. */
export function define(parent: Command, definition: Definition): Command {
  const command = group(parent, definition);
  for (const option of definition.options ?? []) command.addOption(option);
  return command.option("--json", "print JSON, for scripts");
}

export function group(parent: Command, { usage, summary, examples, aliases = [], isDefault }: Definition): Command {
  const lines = examples.map((example) => `  toolyard ${example}`);
  return parent
    .command(usage, { isDefault })
    .description(summary)
    .aliases(aliases)
    .showHelpAfterError(`For example: toolyard ${examples[0]}`)
    .addHelpText("after", `\nExamples:\n${lines.join("\n")}`);
}

/** Loads an action only when it runs, so that no command pays for another's libraries. */
export function lazy<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, Action>>,
  name: Name,
): (this: Command, ...args: unknown[]) => Promise<void> {
  return async function (...args) {
    const actions = await load();
    endQuietlyWithReader();
    try {
      await actions[name](new HubClient(), ...(args as never[]));
    } catch (error) {
      if (error instanceof Refusal) error.message = inFlags(error.message, this.options);
      throw error;
    }
  };
}
