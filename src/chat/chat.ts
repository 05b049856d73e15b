import type { ChatReply, ChatRequest } from "../domain/chat.ts";
import { Fault } from "../domain/errors.ts";
import type { Happening } from "../domain/history.ts";
import type { ProviderTestOutcome } from "../domain/provider.ts";
import type { Hub } from "../hub/hub.ts";
import type { Conversations } from "./conversations.ts";
import type { Models } from "./models/models.ts";
import { testProvider } from "./models/test-provider.ts";
import type { Providers } from "./providers.ts";
import { RunningTurns } from "./running-turns.ts";
import { ToolForms } from "./tools/tool-forms.ts";
import { Toolbox } from "./tools/toolbox.ts";
import { type Transcript, UnsavedTranscript } from "./transcript.ts";
import { type AgentSetup, Turn } from "./turn.ts";
import type { TurnRequest, TurnResult } from "./turn-request.ts";

/** Runs agents against their models. */
export class Chat {
  private readonly forms = new ToolForms();
  private readonly turns: RunningTurns;
  private models: Promise<Models> | undefined;

  constructor(
    private readonly hub: Hub,
    private readonly providers: Providers,
    private readonly conversations: Conversations,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    this.turns = new RunningTurns(hub, (request) => this.setupOf(request));
  }

  /** A turn in a stored conversation. `onStart` is told its id once the message has been saved. */
  converse(request: TurnRequest, said: ChatRequest, onStart: (conversationId: string) => void): Promise<ChatReply> {
    return this.turns.run(request, () =>
      this.conversations.hold({ ...said, agentId: request.agentId }, request.controller, async (transcript) => {
        const { conversationId } = transcript.hold;
        onStart(conversationId);
        return { conversationId, ...(await this.runTurn(request, transcript)) };
      }),
    );
  }

  /** A turn after a history that the client keeps. Nothing of it is stored. */
  complete(request: TurnRequest, history: Happening[]): Promise<TurnResult> {
    return this.turns.run(request, () => this.runTurn(request, new UnsavedTranscript(history)));
  }

  async test(
    providerId: string,
    modelName: string | null | undefined,
    signal: AbortSignal,
  ): Promise<ProviderTestOutcome> {
    return testProvider(await this.loadModels(), this.providers.get(providerId), modelName, signal);
  }

  async close(): Promise<void> {
    await this.turns.close();
    const models = await this.models?.catch(() => undefined);
    await models?.close();
  }

  private async runTurn(request: TurnRequest, transcript: Transcript): Promise<TurnResult> {
    const models = await this.loadModels();
    const toolbox = new Toolbox(this.hub, this.forms, request.agentId, transcript);
    return new Turn(request, { models, transcript, toolbox, setup: () => this.setupOf(request) }).run();
  }

  private setupOf({ agentId, keyId }: TurnRequest): AgentSetup {
    const { enabled, providerId, modelName, systemPrompt, maxIterations } = this.hub.agents.get(agentId).settings;
    if (!enabled) throw new Fault(403, "The agent is disabled. Enable it.");
    if (keyId !== null && !this.hub.keys.isValid(keyId))
      throw new Fault(401, "The agent key has been revoked or has expired.");
    if (!providerId || !modelName)
      throw new Fault(
        400,
        `The agent has no model. Set its providerId and modelName with PUT /api/v1/agents/${agentId}.`,
      );
    return { provider: this.providers.get(providerId), modelName, systemPrompt, maxIterations };
  }

  private loadModels(): Promise<Models> {
    this.models ??= import("./models/models.ts").then(({ Models }) => new Models(this.env));
    return this.models;
  }
}
