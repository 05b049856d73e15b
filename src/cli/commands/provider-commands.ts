import type { Command } from "commander";
import { define, group, lazy } from "./define.ts";
import { text } from "./field-options.ts";
import { providerOptions } from "./setting-options.ts";

export function addProviderCommands(program: Command): void {
  const providers = () => import("../actions/providers.ts");
  const provider = group(program, {
    usage: "provider",
    summary: "set up the model providers that chat uses",
    examples: ["provider add ollama --url http://localhost:11434/v1", "provider test ollama"],
  });

  define(provider, {
    usage: "add <name>",
    summary: "add a provider",
    options: providerOptions(),
    examples: [
      "provider add ollama --url http://localhost:11434/v1",
      "provider add claude --type anthropic --api-key -",
    ],
  }).action(lazy(providers, "addProvider"));

  define(provider, {
    usage: "edit <name>",
    summary: "change a provider; what is not named stays",
    options: [text("name", "--name <name>", "rename it"), ...providerOptions()],
    examples: ["provider edit claude --api-key '${ANTHROPIC_API_KEY}'"],
  }).action(lazy(providers, "editProvider"));

  define(provider, {
    usage: "list",
    summary: "list the providers",
    aliases: ["ls"],
    examples: ["provider list"],
  }).action(lazy(providers, "listProviders"));

  define(provider, {
    usage: "test <name>",
    summary: "try a provider, and list its models",
    options: [text("modelName", "--model <name>", "also ask this model for a short answer")],
    examples: ["provider test ollama --model qwen3"],
  }).action(lazy(providers, "testProvider"));

  define(provider, {
    usage: "remove <name>",
    summary: "delete a provider that no agent uses",
    aliases: ["rm"],
    examples: ["provider remove ollama"],
  })
    .option("-y, --yes", "do not ask")
    .action(lazy(providers, "removeProvider"));
}
