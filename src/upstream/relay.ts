import { Emitter } from "../domain/emitter.ts";
import { messageOf } from "../domain/errors.ts";
import { LIST_TOPICS, type ListTopic, listChangedMethod } from "../protocol/catalog.ts";
import { fieldsOf } from "../protocol/json-reader.ts";
import { type Notification, type Request, writeResponse } from "../protocol/messages.ts";
import { refusalOf } from "../protocol/questions.ts";
import { type Fields, toText } from "../protocol/raw-json.ts";
import { Meta } from "../protocol/revisions.ts";
import { ErrorCode, methodNotFound, RpcError } from "../protocol/rpc-error.ts";
import { type Channel, idOf } from "./channel.ts";
import type { OpenRequest } from "./open-request.ts";
import type { ServerLog } from "./server-log.ts";

const QUESTION_METHODS = ["elicitation/create", "sampling/createMessage", "roots/list"];

/** Takes what a server says unasked to the one caller that it is meant for, and never to another. */
export class Relay {
  readonly listChanged = new Emitter<ListTopic>();
  readonly resourceUpdated = new Emitter<Fields>();
  private readonly answers = new Set<Promise<void>>();

  constructor(
    private readonly channel: Channel,
    private readonly log: ServerLog,
    /** Whether a legacy server may ask for roots. They hold for its whole session, so it must be one agent's. */
    readonly forwardsRoots: boolean,
  ) {
    channel.incoming.on(({ message, requestId }) => {
      if (message.kind === "request") this.respond(message, requestId);
      else this.pass(message, requestId);
    });
  }

  /** Resolves when the server has the answers to the questions that it has asked so far. */
  async answered(): Promise<void> {
    await Promise.all(this.answers);
  }

  private pass({ method, params }: Notification, requestId: number | undefined): void {
    if (method === "notifications/progress") {
      const request = this.channel.open.get(idOf(params.get("progressToken")));
      request?.restartClock();
      if (request && !request.isCancelled) request.caller?.onProgress?.(params);
    } else if (method === "notifications/message") {
      this.passLog(params, requestId);
    } else if (method === "notifications/resources/updated") {
      this.resourceUpdated.emit(params);
    } else if (method === "notifications/subscriptions/acknowledged") {
      this.channel.open.get(idOf(fieldsOf(params.get("_meta")).get(Meta.subscriptionId)))?.onAcknowledged?.();
    } else {
      const topic = LIST_TOPICS.find((candidate) => listChangedMethod(candidate) === method);
      if (topic) this.listChanged.emit(topic);
    }
  }

  private passLog(params: Fields, requestId: number | undefined): void {
    const calls = this.callsBehind(requestId);
    if (calls) calls.findLast(({ caller }) => caller?.onLog)?.caller?.onLog?.(params);
    else
      this.log.note(`${unattributed("A log message")} It said: ${toText(params.get("data")?.slice(0, 16_384) ?? "")}`);
  }

  private respond(request: Request, requestId: number | undefined): void {
    const answer = this.answer(request, requestId)
      .catch((error) => (error instanceof RpcError ? error : RpcError.of(ErrorCode.internal, messageOf(error))))
      .then((outcome) => this.channel.post(writeResponse(request.id, outcome)))
      .finally(() => this.answers.delete(answer));
    this.answers.add(answer);
  }

  private async answer(question: Request, requestId: number | undefined): Promise<Fields> {
    const { method } = question;
    if (method === "ping") return new Map();
    if (!QUESTION_METHODS.includes(method) || (method === "roots/list" && !this.forwardsRoots))
      throw methodNotFound(method);
    const calls = this.callsBehind(requestId);
    if (!calls) this.log.note(unattributed(`A ${method} request`));
    const call = calls?.find(({ isAsking }) => !isAsking) ?? calls?.[0];
    if (!call?.caller) throw new Error("The hub declined the request: it cannot tell which caller it is meant for.");
    const refusal = refusalOf(question, call.caller.capabilities);
    if (refusal || !call.caller.ask)
      throw RpcError.of(ErrorCode.methodNotFound, refusal?.message ?? "Nobody can answer.");
    return call.whileAsking(call.caller.ask(question));
  }

  /** The live calls that a message can belong to; undefined unless they are sure to be one key's. */
  private callsBehind(requestId: number | undefined): OpenRequest[] | undefined {
    const candidates = requestId === undefined ? [...this.channel.open.values()] : [this.channel.open.get(requestId)];
    const calls = candidates.filter((request): request is OpenRequest => request?.caller !== undefined);
    const first = calls[0]?.caller;
    const areOneKeys = calls.every(
      ({ caller }) => caller?.agentId === first?.agentId && caller?.keyId === first?.keyId,
    );
    return first && areOneKeys ? calls.filter(({ isCancelled }) => !isCancelled) : undefined;
  }
}

function unattributed(what: string): string {
  return `${what} was not relayed: no call was open, or calls of several keys were. With several agents, isolation "per-agent" is the mend.`;
}
