import type { Option } from "commander";
import { list, number, repeated, text, toggle } from "./field-options.ts";

export function serverOptions(): Option[] {
  return [
    text("url", "--url <url>", "the address of a remote server"),
    text("transport", "-t, --transport <kind>", "by default, what the command or address suggests").choices([
      "stdio",
      "http",
      "streamable_http",
      "sse",
    ]),
    repeated("envJson", "-e, --env <NAME=value>", "a variable for the process; a bare NAME takes this shell's value"),
    repeated("headersJson", "-H, --header <header>", 'a header for a remote server, as "Name: value"'),
    text("cwd", "--cwd <folder>", "the folder that the process runs in"),
    text("description", "--description <text>", "what the server is for"),
    text("alias", "--alias <name>", "stands in for the name in the prefix of its tools"),
    list("includeTools", "--include-tools <names>", "offer only these tools"),
    list("excludeTools", "--exclude-tools <names>", "never offer these tools"),
    ...toggle("prefixTools", "prefix-tools", "put the server's name before those of its tools"),
    text("toolChanges", "--tool-changes <policy>", "review holds new and changed tools back").choices([
      "accept",
      "review",
    ]),
    text("isolation", "--isolation <kind>", "per-agent gives each agent its own process or session").choices([
      "shared",
      "per-agent",
    ]),
    ...toggle("forwardRoots", "forward-roots", "pass clients' roots on to the server"),
    ...toggle("stateless", "stateless", "with several replicas, each may run its own copy"),
    number("connectTimeoutSeconds", "--connect-timeout <seconds>", "how long connecting may take"),
    number("readTimeoutSeconds", "--read-timeout <seconds>", "how long a call may stay silent"),
    number("idleTimeoutSeconds", "--idle-timeout <seconds>", "stop the server when unused this long; 0 is never"),
    text("clientId", "--client-id <id>", "OAuth: a client that is registered already"),
    text("clientSecret", "--client-secret <secret>", "OAuth: its secret; - asks for it"),
    text("clientMetadataUrl", "--client-metadata-url <url>", "OAuth: the address of a client metadata document"),
    text("scope", "--scope <scopes>", "OAuth: the scopes to ask for"),
    text("grant", "--grant <grant>", "OAuth: authorization_code or client_credentials"),
  ];
}

export function agentOptions(): Option[] {
  return [
    text("description", "--description <text>", "what the agent is for"),
    text("toolMode", "--tool-mode <mode>", "search offers two tools that find and run the others").choices([
      "all",
      "search",
    ]),
    number("rateLimitPerMinute", "--rate-limit <calls>", "the most calls a minute"),
    ...toggle("logPayloads", "log-payloads", "keep arguments and results in the call log"),
    ...toggle("enabled", "enabled", "let it be used"),
    text("providerId", "--provider <name>", "for chat: the provider of its model"),
    text("modelName", "--model <name>", "for chat: the model"),
    text("systemPrompt", "--system-prompt <text>", "for chat: its instructions"),
    number("maxIterations", "--max-iterations <count>", "for chat: the most model requests in a turn"),
  ];
}

export function providerOptions(): Option[] {
  return [
    text("type", "--type <type>", "the API that it speaks").choices(["openai-compatible", "anthropic"]),
    text("baseUrl", "--url <url>", "the base address of its API"),
    text("apiKey", "--api-key <key>", "its key; - asks for it"),
    number("timeoutSeconds", "--timeout <seconds>", "how long it may stay silent"),
  ];
}
