import { createInterface } from "node:readline";
import type { AgentView } from "../../../domain/agent.ts";
import { CliError } from "../../cli-error.ts";
import { readText } from "../../files.ts";
import { findAgent } from "../../rest/find.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { canAsk } from "../../terminal/ask.ts";
import { dim, type JsonOption, note, printJson, red } from "../../terminal/output.ts";
import { quoted } from "../../terminal/words.ts";
import { Conversation } from "./conversation.ts";

interface Options extends JsonOption {
  agent: string;
  conversationId?: string;
}

export async function chat(hub: HubClient, words: string[], options: Options): Promise<void> {
  const agent = await findAgent(hub, options.agent);
  if (!agent.providerId || !agent.modelName) {
    throw new CliError(
      `The agent "${agent.name}" has no model. Add a provider with "toolyard provider add", then run:\n` +
        `  toolyard agent edit ${quoted(agent.name)} --provider PROVIDER --model MODEL`,
    );
  }
  const conversation = new Conversation(hub, agent, options.conversationId);
  if (words.length === 0 && canAsk() && !options.json) return converse(conversation, agent);
  const message = words.length > 0 ? words.join(" ") : await readText("-");
  if (options.json) printJson(await conversation.ask(message));
  else await conversation.stream(message);
}

async function converse(conversation: Conversation, agent: AgentView): Promise<void> {
  note(dim(`Talking to ${agent.name} (${agent.modelName}). Ctrl-C stops an answer, and Ctrl-D leaves.`));
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  let turn: AbortController | undefined;
  lines.on("SIGINT", () => (turn ? turn.abort() : lines.close()));
  let isOpen = true;
  lines.on("close", () => {
    isOpen = false;
  });
  lines.prompt();
  for await (const line of lines) {
    turn = new AbortController();
    const { signal } = turn;
    try {
      if (line.trim() !== "") await conversation.stream(line, signal);
    } catch (error) {
      if (!(error instanceof CliError)) throw error;
      note(signal.aborted ? dim("Stopped.") : red(error.message));
    }
    turn = undefined;
    if (isOpen) lines.prompt();
  }
  note();
  if (conversation.id)
    note(dim(`To go on: toolyard chat --agent ${quoted(agent.name)} --conversation ${conversation.id}`));
}
