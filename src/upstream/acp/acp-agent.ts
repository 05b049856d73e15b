import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { MAX_SERVER_MESSAGE_BYTES } from "../../domain/limits.ts";
import { PRODUCT } from "../../domain/product.ts";
import type { Signal } from "../../domain/signal.ts";
import type { ServerProcess } from "../stdio/server-process.ts";

const { session } = acp.methods.agent;

/** Whoever has prompted the agent. */
export interface Prompter {
  cancelled: Signal;
  onUpdate(update: acp.SessionUpdate): void;
  mayRun(toolCall: acp.ToolCallUpdate): Promise<boolean>;
}

/** An agent's process, spoken to in the Agent Client Protocol. The hub lends it neither files nor a terminal. */
export class AcpAgent {
  private readonly connection: acp.ClientConnection;
  private readonly prompters = new Map<string, Prompter>();
  private closesSessions = false;

  constructor(
    { stdin, stdout }: ServerProcess,
    private readonly cwd: string,
  ) {
    const stream = acp.ndJsonStream(Writable.toWeb(stdin), Readable.toWeb(stdout), {
      maxMessageBytes: MAX_SERVER_MESSAGE_BYTES,
    });
    this.connection = acp
      .client({ name: PRODUCT.name })
      .onNotification(acp.methods.client.session.update, ({ params }) =>
        this.prompters.get(params.sessionId)?.onUpdate(params.update),
      )
      .onRequest(acp.methods.client.session.requestPermission, async ({ params }) => ({
        outcome: await this.decide(params),
      }))
      .connect(stream);
  }

  get closed(): Promise<void> {
    return this.connection.closed;
  }

  /** Gives the name that the agent goes by, if it says. */
  async initialize(): Promise<string | undefined> {
    const greeting: acp.InitializeRequest = { protocolVersion: acp.PROTOCOL_VERSION, clientInfo: PRODUCT };
    const { protocolVersion, agentCapabilities, agentInfo } = await this.connection.agent.request(
      acp.methods.agent.initialize,
      greeting,
    );
    if (protocolVersion !== acp.PROTOCOL_VERSION) {
      throw acp.RequestError.invalidRequest(
        undefined,
        `it speaks ACP version ${protocolVersion}, and the hub ${acp.PROTOCOL_VERSION}`,
      );
    }
    this.closesSessions = Boolean(agentCapabilities?.sessionCapabilities?.close);
    return agentInfo?.title ?? agentInfo?.name;
  }

  /** ACP has no ping, but an agent that is alive refuses a method that it does not know. */
  async ping(): Promise<void> {
    await this.connection.agent.request("_toolyard/ping", {}).catch((error) => {
      if (!isRefusal(error)) throw error;
    });
  }

  /** Each prompt has a session of its own, so that no caller sees another's. */
  async prompt(text: string, prompter: Prompter): Promise<acp.StopReason> {
    const { agent } = this.connection;
    const { sessionId } = await agent.request(session.new, { cwd: this.cwd, mcpServers: [] });
    this.prompters.set(sessionId, prompter);
    try {
      if (prompter.cancelled.fired) return "cancelled";
      const turn = agent.request(session.prompt, { sessionId, prompt: [{ type: "text", text }] });
      prompter.cancelled.on(() => void agent.notify(session.cancel, { sessionId }).catch(() => {}));
      const { stopReason } = await turn;
      // The SDK hands on updates through promises, which the last of them may still be passing through.
      await new Promise(setImmediate);
      return stopReason;
    } finally {
      this.prompters.delete(sessionId);
      if (this.closesSessions) agent.request(session.close, { sessionId }).catch(() => {});
    }
  }

  /** An approval is for one action, so an option that holds for ever is never chosen. */
  private async decide({
    sessionId,
    toolCall,
    options,
  }: acp.RequestPermissionRequest): Promise<acp.RequestPermissionOutcome> {
    const prompter = this.prompters.get(sessionId);
    const once = (kind: acp.PermissionOptionKind): acp.PermissionOption | undefined =>
      options.find((option) => option.kind === kind);
    const isAllowed = once("allow_once") !== undefined && (await prompter?.mayRun(toolCall));
    const option = once(isAllowed ? "allow_once" : "reject_once");
    return option && prompter?.cancelled.fired === false
      ? { outcome: "selected", optionId: option.optionId }
      : { outcome: "cancelled" };
  }
}

/** Whether the agent itself answered with this error. */
export function isRefusal(error: unknown): error is acp.RequestError {
  return error instanceof acp.RequestError;
}
