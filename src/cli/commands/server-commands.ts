import type { Command } from "commander";
import { define, group, lazy } from "./define.ts";
import { list, repeated, text } from "./field-options.ts";
import { serverOptions } from "./setting-options.ts";

export function addServerCommands(program: Command): void {
  const server = group(program, {
    usage: "server",
    summary: "add, change and look into MCP servers",
    examples: ["server add files -- npx -y @modelcontextprotocol/server-filesystem .", "server list"],
  });
  addChanging(server);
  addInspecting(server);
  addAuthorizing(server);
}

function addChanging(server: Command): void {
  const change = () => import("../actions/server/change.ts");

  define(server, {
    usage: "add <name> [command...]",
    summary: "add a server and connect to it",
    options: serverOptions(),
    examples: [
      "server add files -- npx -y @modelcontextprotocol/server-filesystem .",
      "server add mine -e API_KEY=abc123 -- node ./server.js",
      "server add docs --url https://example.com/mcp -H 'Authorization: Bearer ${DOCS_TOKEN}'",
    ],
  })
    .usage("[options] <name> (-- <command> [args...] | --url <url>)")
    .option("--disabled", "save it without connecting")
    .showHelpAfterError(
      "The server's command and its own options go after --, as in: toolyard server add NAME -- npx -y PACKAGE",
    )
    .action(lazy(change, "addServer"));

  define(server, {
    usage: "edit <name> [command...]",
    summary: "change a server; what is not named stays",
    options: [
      text("name", "--name <name>", "rename it"),
      ...serverOptions(),
      repeated("unset", "--unset <name>", "remove a variable or header"),
    ],
    examples: [
      "server edit mine -e API_KEY=def456",
      "server edit mine -- node ./server.js -v",
      "server edit mine --cwd ''",
    ],
  })
    .usage("[options] <name> [-- <command> [args...]]")
    .option("--force", "stop the old connection first, and save even if the new one fails")
    .action(lazy(change, "editServer"));

  define(server, {
    usage: "remove <name>",
    summary: "delete a server",
    aliases: ["rm"],
    examples: ["server remove mine"],
  })
    .option("-y, --yes", "do not ask")
    .action(lazy(change, "removeServer"));

  define(server, {
    usage: "enable <name>",
    summary: "switch a server on",
    examples: ["server enable workspace"],
  }).action(lazy(change, "enableServer"));

  define(server, {
    usage: "disable <name>",
    summary: "switch a server off, keeping its settings",
    examples: ["server disable workspace"],
  }).action(lazy(change, "disableServer"));

  define(server, { usage: "restart <name>", summary: "connect to a server anew", examples: ["server restart mine"] })
    .option("--force", "stop the old connection first, for a server that holds a port or lock")
    .action(lazy(change, "restartServer"));
}

function addInspecting(server: Command): void {
  const inspect = () => import("../actions/server/inspect.ts");

  define(server, {
    usage: "list",
    summary: "list the servers",
    aliases: ["ls"],
    examples: ["server list --json"],
  }).action(lazy(inspect, "listServers"));

  define(server, {
    usage: "show <name>",
    summary: "show a server's state and settings",
    aliases: ["get"],
    examples: ["server show files"],
  }).action(lazy(inspect, "showServer"));

  define(server, {
    usage: "test <name>",
    summary: "try a server on a connection of its own",
    examples: ["server test files"],
  }).action(lazy(inspect, "testServer"));

  define(server, {
    usage: "logs <name>",
    summary: "show a server's stderr and connection events",
    examples: ["server logs files --follow"],
  })
    .option("-f, --follow", "keep printing new lines")
    .action(lazy(() => import("../actions/server/logs.ts"), "showLogs"));
}

function addAuthorizing(server: Command): void {
  const signIn = () => import("../actions/server/sign-in.ts");

  define(server, { usage: "login <name>", summary: "sign in to a server with OAuth", examples: ["server login docs"] })
    .option("--no-browser", "only print the address to open")
    .action(lazy(signIn, "logIn"));

  define(server, {
    usage: "logout <name>",
    summary: "forget a server's OAuth tokens",
    examples: ["server logout docs"],
  }).action(lazy(signIn, "logOut"));

  define(server, {
    usage: "review [name]",
    summary: "show the changed tools that are held back, and accept them",
    options: [list("tools", "--tools <names>", "only these tools")],
    examples: ["server review", "server review docs", "server review docs --tools search --accept"],
  })
    .option("--accept", "accept them without asking")
    .option("--history", "show the server's past changes instead")
    .action(lazy(() => import("../actions/server/review.ts"), "reviewTools"));
}
