import type { Command } from "commander";
import { define, lazy } from "./define.ts";
import { text } from "./field-options.ts";

export function addToolCommands(program: Command): void {
  define(program, {
    usage: "tools [name]",
    summary: "list the tools, or show one with its arguments",
    examples: ["tools", "tools --agent writer", "tools files__read_text_file"],
  })
    .option("-a, --agent <name>", "only those that this agent is offered")
    .option("-s, --server <name>", "only this server's")
    .action(lazy(() => import("../actions/tool/tools.ts"), "showTools"));

  define(program, {
    usage: "call <tool> [arguments...]",
    summary: "call a tool, with name=value pairs, a JSON object, or - for one on stdin",
    examples: [
      "call current_time timezone=Europe/Lisbon",
      `call files__read_text_file '{"path": "notes.md", "head": 5}'`,
      "call files__write_file - --agent writer < arguments.json",
    ],
  })
    .summary("call a tool")
    .option("-a, --agent <name>", "the agent to call it as", "default")
    .action(lazy(() => import("../actions/tool/call.ts"), "callTool"));

  define(program, {
    usage: "chat [message...]",
    summary: "talk to an agent that has a model",
    examples: ["chat", "chat --agent helper 'What time is it in Lisbon?'", "chat --conversation 12 < question.txt"],
    options: [
      text("agent", "-a, --agent <name>", "the agent to talk to").default("default"),
      text("conversationId", "-c, --conversation <id>", "go on with this conversation"),
    ],
  }).action(lazy(() => import("../actions/chat/chat.ts"), "chat"));
}
