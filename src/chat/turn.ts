import type { FinishReason, Usage } from "../domain/chat.ts";
import { Fault, UNEXPECTED_FAILURE } from "../domain/errors.ts";
import type { HubMessage, ModelMessage } from "../domain/history.ts";
import { authorOf, type Model, type ModelAnswer, RefusedRequest } from "./models/model.ts";
import type { Models } from "./models/models.ts";
import type { Toolbox } from "./tools/toolbox.ts";
import type { Transcript } from "./transcript.ts";
import { TurnCalls } from "./turn-calls.ts";
import type { TurnRequest, TurnResult } from "./turn-request.ts";

export interface AgentSetup extends Model {
  systemPrompt: string | null;
  maxIterations: number;
}

export interface TurnParts {
  models: Models;
  transcript: Transcript;
  toolbox: Toolbox;
  /** The agent as it is now. It throws if the turn may not go on. */
  setup(): AgentSetup;
}

/** From a user's message to its answer: ask the model, run its calls, and ask again. Calls are saved before they run. */
export class Turn {
  private readonly usage: Usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };
  private readonly calls: TurnCalls;
  private readonly signal: AbortSignal;
  private showsImages = true;

  constructor(
    private readonly request: TurnRequest,
    private readonly parts: TurnParts,
  ) {
    this.calls = new TurnCalls(request, parts.toolbox, parts.transcript);
    this.signal = request.controller.signal;
  }

  async run(): Promise<TurnResult> {
    try {
      return await this.loop();
    } catch (error) {
      const cause = this.signal.aborted ? this.signal.reason : error;
      const text = cause instanceof Fault ? cause.message : UNEXPECTED_FAILURE;
      // If this cannot be saved either, the first failure is the one to report.
      await this.parts.transcript
        .end({ kind: "failure", text, wasRefused: cause instanceof RefusedRequest })
        .catch(() => {});
      throw cause;
    }
  }

  private async loop(): Promise<TurnResult> {
    for (let step = 1; ; step++) {
      const setup = this.parts.setup();
      const answer = await this.ask(setup);
      const message = this.messageOf(answer, setup);
      if (message.calls.length === 0) return this.finish(message, answer.finishReason);

      await this.parts.transcript.add(message);
      const outcomes = await this.calls.run(message.calls, setup.provider.settings.type);
      const direct = outcomes.filter(({ returnsDirect }) => returnsDirect);
      if (direct.length > 0 && !direct.some(({ isError }) => isError))
        return this.answerInstead(direct.map(({ text }) => text).join("\n\n"), "return_direct");
      if (step >= setup.maxIterations) {
        const note = `Stopped without an answer at the agent's limit of ${step} model requests (maxIterations). Send another message to go on.`;
        return this.answerInstead(note, "max_iterations");
      }
    }
  }

  private async ask(setup: AgentSetup): Promise<ModelAnswer> {
    const { models, toolbox, transcript } = this.parts;
    const { provider, modelName, systemPrompt } = setup;
    try {
      const answer = await models.ask({
        provider,
        modelName,
        system: [systemPrompt, this.request.instructions].filter(Boolean).join("\n\n"),
        history: transcript.history,
        showsImages: this.showsImages,
        tools: this.request.usesTools === false ? [] : toolbox.offer(provider.settings.type),
        sampling: this.request.sampling,
        signal: this.signal,
        onText: (text) => this.request.onEvent({ type: "text", text }),
      });
      for (const key of ["inputTokens", "outputTokens", "totalTokens"] as const) this.usage[key] += answer.usage[key];
      return answer;
    } catch (error) {
      // A model that reads no images would otherwise refuse this conversation for good.
      const hasImages = transcript.history.some((event) => event.kind === "result" && event.images.length > 0);
      if (!(error instanceof RefusedRequest && this.showsImages && hasImages)) throw error;
      this.showsImages = false;
      return this.ask(setup);
    }
  }

  private messageOf(answer: ModelAnswer, model: Model): ModelMessage {
    const { toolbox } = this.parts;
    const calls = answer.calls.map((call) => this.calls.prepare(call));
    const reasoning = calls.length > 0 ? { author: authorOf(model), parts: answer.reasoning } : undefined;
    return { kind: "model", text: answer.text, calls, reasoning, names: toolbox.names.takeUnsaved() };
  }

  private answerInstead(text: string, finishReason: FinishReason): Promise<TurnResult> {
    this.request.onEvent({ type: "text", text });
    return this.finish({ kind: "hub", text }, finishReason);
  }

  private async finish(message: ModelMessage | HubMessage, finishReason: FinishReason): Promise<TurnResult> {
    await this.parts.transcript.end(message);
    return { content: message.text, toolCalls: this.calls.ended, usage: this.usage, finishReason };
  }
}
