import { PRODUCT } from "../../domain/product.ts";
import { Signal } from "../../domain/signal.ts";
import { errorResult } from "../../protocol/call.ts";
import { fieldsOf } from "../../protocol/json-reader.ts";
import {
  type Message,
  type Request,
  readMessages,
  writeNotification,
  writeRequest,
  writeResponse,
} from "../../protocol/messages.ts";
import type { Question } from "../../protocol/questions.ts";
import { decodeString, encodeFields, type Fields, type RawJson } from "../../protocol/raw-json.ts";
import { LATEST_LEGACY_REVISION } from "../../protocol/revisions.ts";
import { methodNotFound, RpcError } from "../../protocol/rpc-error.ts";
import { ConnectionError } from "../connection-error.ts";
import { diagnoses } from "../diagnoses.ts";
import type { ServerProcess } from "../stdio/server-process.ts";
import type { Transport, TransportListener } from "../transport.ts";
import { AcpAgent, isRefusal } from "./acp-agent.ts";
import { isPermitted, permissionQuestion } from "./permission.ts";
import { Answer, promptTool } from "./prompt-tool.ts";

/**
 * Presents an ACP agent as an MCP server with one tool. So it gets all that a server does from the supervisor:
 * restarts, timeouts, progress, cancellation, and the end of its process tree.
 */
export class AcpTransport implements Transport {
  readonly hasRequestStreams = false;
  private readonly agent: AcpAgent;
  private readonly turns = new Map<number, Signal>();
  private readonly questions = new Map<string, (isPermitted: boolean) => void>();
  private asked = 0;
  private agentName: string | undefined;

  constructor(
    private readonly server: ServerProcess,
    cwd: string,
    private readonly listener: TransportListener,
  ) {
    this.agent = new AcpAgent(server, cwd);
    const stopped = this.agent.closed
      .then(() => server.stop())
      .then(() => new ConnectionError(diagnoses.disconnected()));
    void Promise.race([server.ended, stopped]).then((error) => {
      listener.broken(error);
      listener.closed(error);
    });
  }

  request(id: number, text: RawJson): void {
    const request = readMessages(text) as Request;
    const respond = (outcome: Fields | RpcError): void =>
      this.listener.received(writeResponse(request.id, outcome), id);
    // Any other failure is the connection's, and ends the request with its own diagnosis.
    this.answer(id, request).then(
      respond,
      (error) => isRefusal(error) && respond(RpcError.of(error.code, error.message)),
    );
  }

  async post(text: RawJson): Promise<void> {
    const message = readMessages(text) as Message;
    if (message.kind !== "response") return;
    this.questions.get(message.id)?.(isPermitted(message.outcome));
    this.questions.delete(message.id);
  }

  release(id: number, isAnswered: boolean): void {
    if (!isAnswered) this.turns.get(id)?.fire();
    this.turns.delete(id);
  }

  close(): Promise<void> {
    return this.server.stop();
  }

  private async answer(id: number, { method, params }: Request): Promise<Fields | RpcError> {
    switch (method) {
      case "initialize":
        this.agentName = await this.agent.initialize();
        return encodeFields({
          protocolVersion: LATEST_LEGACY_REVISION,
          capabilities: { tools: {} },
          serverInfo: PRODUCT,
        });
      case "ping":
        return this.agent.ping().then(() => new Map());
      case "tools/list":
        return this.agent.ping().then(() => encodeFields({ tools: [promptTool(this.agentName)] }));
      case "tools/call":
        return this.prompt(id, decodeString(fieldsOf(params.get("arguments")).get("prompt")));
      default:
        return methodNotFound(method);
    }
  }

  private async prompt(id: number, text: string | undefined): Promise<Fields> {
    if (!text) return errorResult("prompt: required. Say in it what the agent should do.");
    const cancelled = new Signal();
    this.turns.set(id, cancelled);
    const ended = new Signal();
    cancelled.on(() => ended.fire());
    const answer = new Answer();
    let progress = 0;
    try {
      const stopReason = await this.agent.prompt(text, {
        cancelled,
        onUpdate: (update) => {
          const params = encodeFields({ progressToken: id, progress: ++progress, message: answer.take(update) });
          this.listener.received(writeNotification("notifications/progress", params), id);
        },
        mayRun: (toolCall) =>
          this.askPermission(id, permissionQuestion(toolCall.title ?? "Run a tool", toolCall), ended),
      });
      return answer.result(stopReason);
    } catch (error) {
      if (isRefusal(error)) return errorResult(`The agent failed: ${error.message}`);
      throw error;
    } finally {
      ended.fire();
    }
  }

  /** A request that its turn outlives is taken back, so that nobody is asked to approve what can no longer run. */
  private askPermission(turnId: number, { method, params }: Question, turnEnded: Signal): Promise<boolean> {
    const requestId = ++this.asked;
    return new Promise((decide) => {
      this.questions.set(String(requestId), decide);
      this.listener.received(writeRequest(requestId, method, params), turnId);
      turnEnded.on(() => {
        if (!this.questions.delete(String(requestId))) return;
        this.listener.received(writeNotification("notifications/cancelled", encodeFields({ requestId })));
        decide(false);
      });
    });
  }
}
