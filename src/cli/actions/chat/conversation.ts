import type { AgentView } from "../../../domain/agent.ts";
import type { ChatEvent, ChatReply, FinishReason } from "../../../domain/chat.ts";
import { CliError, ExitCode } from "../../cli-error.ts";
import { inFlags } from "../../commands/in-flags.ts";
import { eventsIn } from "../../rest/events.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { dim, note, print, red, write, yellow } from "../../terminal/output.ts";
import { withProgress } from "../../terminal/progress.ts";
import { oneLine } from "../../terminal/safe-text.ts";
import { duration } from "../../terminal/words.ts";

const SHOWN_CHARACTERS = 200;
const CUT_SHORT: Partial<Record<FinishReason, string>> = {
  max_iterations: "The turn ended at the agent's --max-iterations.",
  length: "The answer ended at the model's limit on length.",
  content_filter: "The provider's content filter ended the answer.",
};

/** The model's words go to stdout and its tool calls to stderr, so that a pipe gets only the former. */
export class Conversation {
  private isMidLine = false;
  private activity = "";

  constructor(
    private readonly hub: HubClient,
    private readonly agent: AgentView,
    public id: string | undefined,
  ) {}

  ask(message: string): Promise<ChatReply> {
    const body = { message, conversationId: this.id };
    return withProgress("Thinking", this.hub.post(`/agents/${this.agent.id}/chat`, { body }));
  }

  async stream(message: string, signal?: AbortSignal): Promise<void> {
    const body = { message, conversationId: this.id };
    const response = await this.hub.open("POST", `/agents/${this.agent.id}/chat/stream`, { body, signal });
    const events = eventsIn<ChatEvent>(this.hub, response);
    this.activity = "Thinking";
    try {
      for (;;) {
        // Progress would overwrite a line that the model is still writing.
        const { done, value } = await (this.isMidLine ? events.next() : withProgress(this.activity, events.next()));
        if (done) throw new CliError("The hub stopped before the answer was complete.", ExitCode.noHub);
        this.show(value);
        if (value.type === "done") return;
      }
    } finally {
      this.endLine();
      response.destroy();
    }
  }

  private show(event: ChatEvent): void {
    if (event.type === "text") {
      write(process.stdout, [event.text]);
      if (event.text !== "") this.isMidLine = !event.text.endsWith("\n");
      return;
    }
    this.endLine();
    switch (event.type) {
      case "start":
        this.id = event.conversationId;
        break;
      case "tool_start":
        note(dim(`→ ${event.name} ${brief(event.arguments)}`));
        this.activity = `Calling ${event.name}`;
        break;
      case "tool_progress":
        if (event.message) this.activity = event.message;
        break;
      case "tool_end":
        note(
          event.isError
            ? red(`✗ ${event.name}: ${brief(event.result)}`)
            : dim(`✓ ${event.name} ${duration(event.durationMs)}`),
        );
        this.activity = "Thinking";
        break;
      case "done": {
        const reason = CUT_SHORT[event.finishReason];
        if (reason) note(yellow(reason));
        break;
      }
      case "error":
        throw new CliError(inFlags(event.msg));
    }
  }

  private endLine(): void {
    if (this.isMidLine) print();
    this.isMidLine = false;
  }
}

function brief(text: string): string {
  return oneLine(text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text);
}
