import type { Command } from "commander";
import { define, group, lazy } from "./define.ts";
import { text, toggle } from "./field-options.ts";
import { agentOptions } from "./setting-options.ts";

export function addAgentCommands(program: Command): void {
  const agent = group(program, {
    usage: "agent",
    summary: "make agents, and choose their tools and keys",
    examples: ["agent add writer", "agent bind writer files current_time", "agent key writer"],
  });
  addSettings(agent);
  addAccess(agent);
}

function addSettings(agent: Command): void {
  const agents = () => import("../actions/agent/agents.ts");

  define(agent, {
    usage: "add <name>",
    summary: "add an agent, with no tools yet",
    options: agentOptions(),
    examples: ["agent add writer", "agent add helper --provider ollama --model qwen3"],
  }).action(lazy(agents, "addAgent"));

  define(agent, {
    usage: "edit <name>",
    summary: "change an agent; what is not named stays",
    options: [text("name", "--name <name>", "rename it"), ...agentOptions()],
    examples: ["agent edit default --provider ollama --model qwen3", "agent edit writer --rate-limit ''"],
  }).action(lazy(agents, "editAgent"));

  define(agent, { usage: "list", summary: "list the agents", aliases: ["ls"], examples: ["agent list"] }).action(
    lazy(agents, "listAgents"),
  );

  define(agent, {
    usage: "show <name>",
    summary: "show an agent's settings and bindings",
    aliases: ["get"],
    examples: ["agent show writer"],
  }).action(lazy(agents, "showAgent"));

  define(agent, {
    usage: "remove <name>",
    summary: "delete an agent and its keys",
    aliases: ["rm"],
    examples: ["agent remove writer"],
  })
    .option("-y, --yes", "do not ask")
    .action(lazy(agents, "removeAgent"));
}

function addAccess(agent: Command): void {
  const bindings = () => import("../actions/agent/bindings.ts");

  define(agent, {
    usage: "bind <agent> <tools...>",
    summary: "give an agent tools, whole servers, or '*' for everything",
    options: [
      ...toggle("approval", "approval", "make each call wait for a person"),
      ...toggle("returnDirect", "return-direct", "in chat, make the tool's output the answer"),
    ],
    examples: [
      "agent bind writer files current_time",
      "agent bind writer files__write_file --approval",
      "agent bind writer '*'",
    ],
  }).action(lazy(bindings, "bind"));

  define(agent, {
    usage: "unbind <agent> <tools...>",
    summary: "take tools or servers from an agent, also out of a wildcard",
    examples: ["agent unbind writer files__move_file", "agent unbind default files"],
  }).action(lazy(bindings, "unbind"));

  define(agent, {
    usage: "key <agent>",
    summary: "make a key for an agent's MCP client, or list or revoke keys",
    options: [
      text("name", "--name <name>", "a name for the new key"),
      text("expiresAt", "--expires <when>", "such as 12h, 30d or 2030-01-31"),
      text("list", "--list", "list the keys").conflicts(["name", "expiresAt", "revoke"]),
      text("revoke", "--revoke <key>", "revoke the key with this name or id").conflicts(["name", "expiresAt"]),
    ],
    examples: [
      "agent key writer --name laptop --expires 90d",
      "agent key writer --list",
      "agent key writer --revoke laptop",
    ],
  }).action(lazy(() => import("../actions/agent/keys.ts"), "manageKeys"));
}
