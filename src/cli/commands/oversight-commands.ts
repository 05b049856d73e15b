import type { Command } from "commander";
import { define, group, lazy } from "./define.ts";
import { number, text } from "./field-options.ts";

export function addOversightCommands(program: Command): void {
  define(program, {
    usage: "calls [id]",
    summary: "show the latest calls, or one in full",
    options: [
      text("agent", "-a, --agent <name>", "only this agent's"),
      text("server", "-s, --server <name>", "only this server's"),
      text("tool", "--tool <name>", "only this tool's"),
      text("outcome", "--outcome <outcome>", "only those that ended so, such as ok, tool_error, failed or denied"),
      number("limit", "-n, --limit <count>", "how many").default(20),
      text("follow", "-f, --follow", "keep printing new calls"),
    ],
    examples: ["calls --agent writer -n 100", "calls --follow --outcome failed", "calls 1000000000042"],
  }).action(lazy(() => import("../actions/calls.ts"), "showCalls"));
  addApprovalCommands(program);
  addTokenCommands(program);
}

function addApprovalCommands(program: Command): void {
  const actions = () => import("../actions/approvals.ts");
  const approvals = group(program, {
    usage: "approvals",
    summary: "show the calls that wait for a person, and decide them",
    examples: ["approvals", "approvals --follow", "approvals approve 7"],
  });

  define(approvals, {
    usage: "list",
    summary: "show what waits",
    isDefault: true,
    examples: ["approvals list --follow"],
  })
    .option("-f, --follow", "keep watching; on a terminal, ask about each")
    .action(lazy(actions, "showApprovals"));

  define(approvals, {
    usage: "approve <id>",
    summary: "let a call go ahead",
    examples: ["approvals approve 7"],
  }).action(lazy(actions, "approve"));

  define(approvals, { usage: "deny <id>", summary: "refuse a call", examples: ["approvals deny 7"] }).action(
    lazy(actions, "deny"),
  );
}

function addTokenCommands(program: Command): void {
  const tokens = () => import("../actions/tokens.ts");
  const token = group(program, {
    usage: "token",
    summary: "make and revoke tokens for the REST API",
    examples: ["token add on-call --role approver", "token list"],
  });

  define(token, {
    usage: "add <name>",
    summary: "make a token, shown this once",
    aliases: ["create"],
    options: [
      text("role", "--role <role>", "what it may do").choices(["viewer", "approver", "admin"]).default("viewer"),
    ],
    examples: ["token add on-call --role approver"],
  }).action(lazy(tokens, "addToken"));

  define(token, { usage: "list", summary: "list the tokens", aliases: ["ls"], examples: ["token list"] }).action(
    lazy(tokens, "listTokens"),
  );

  define(token, {
    usage: "remove <name>",
    summary: "revoke a token",
    aliases: ["revoke", "rm"],
    examples: ["token remove on-call"],
  }).action(lazy(tokens, "removeToken"));
}
