import type { Command, Option } from "commander";
import { define, group, lazy } from "./define.ts";
import { number, text } from "./field-options.ts";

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

function providerOptions(): Option[] {
  return [
    text("type", "--type <type>", "the API that it speaks").choices(["openai-compatible", "anthropic"]),
    text("baseUrl", "--url <url>", "the base address of its API"),
    text("apiKey", "--api-key <key>", "its key; - asks for it"),
    number("timeoutSeconds", "--timeout <seconds>", "how long it may stay silent"),
  ];
}
