import { LRUCache } from "lru-cache";
import { Emitter } from "../domain/emitter.ts";
import { MAX_CALL_MS } from "../domain/limits.ts";
import { Signal } from "../domain/signal.ts";
import type { Caller } from "../protocol/call.ts";
import { LIST_TOPICS, type ListTopic, listChangedMethod } from "../protocol/catalog.ts";
import { fieldsOf } from "../protocol/json-reader.ts";
import { type Notification, type Request, writeResponse } from "../protocol/messages.ts";
import { type Question, refusalOf } from "../protocol/questions.ts";
import { decodeString, type Fields, type RawJson, toText } from "../protocol/raw-json.ts";
import { Meta } from "../protocol/revisions.ts";
import { asRpcError, ErrorCode, methodNotFound, RpcError } from "../protocol/rpc-error.ts";
import { type Channel, idOf } from "./channel.ts";
import { ConnectionError } from "./connection-error.ts";
import type { OpenRequest } from "./open-request.ts";
import type { ServerLog } from "./server-log.ts";

const QUESTION_METHODS = ["elicitation/create", "sampling/createMessage", "roots/list"];
const MAX_AWAITED_VISITS = 256;

/** Takes what a server says unasked to the one caller that it is meant for, and never to another. */
export class Relay {
  readonly listChanged = new Emitter<ListTopic>();
  readonly resourceUpdated = new Emitter<Fields>();
  /** Gives a promise that resolves when the server has the answer. */
  readonly askedForRoots = new Emitter<Promise<unknown>>();
  /** What withdraws each of the server's open questions, by its id for that. */
  private readonly questions = new Map<RawJson | undefined, Signal>();
  /** Whom to tell that a URL elicitation is complete, by its id. */
  private visitors: LRUCache<string, (params: Fields) => void> | undefined;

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

  /** Notes who has been sent a URL elicitation, since its completion may come when no call is open. */
  awaitVisit(elicitation: Fields, { onVisitEnded }: Caller): void {
    const id = decodeString(elicitation.get("elicitationId"));
    if (id === undefined) return;
    this.visitors ??= new LRUCache({ max: MAX_AWAITED_VISITS, ttl: MAX_CALL_MS, ttlAutopurge: true });
    this.visitors.set(id, onVisitEnded);
  }

  private pass({ method, params }: Notification, requestId: number | undefined): void {
    if (method === "notifications/progress") {
      const request = this.channel.open.get(idOf(params.get("progressToken")));
      request?.restartClock();
      if (request && !request.isCancelled) request.caller?.onProgress?.(params);
    } else if (method === "notifications/message") {
      this.passLog(params, requestId);
    } else if (method === "notifications/cancelled") {
      this.withdraw(params.get("requestId"));
    } else if (method === "notifications/elicitation/complete") {
      const id = decodeString(params.get("elicitationId")) ?? "";
      this.visitors?.get(id)?.(params);
      this.visitors?.delete(id);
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

  /** A legacy server takes back a question this way, and a modern one ends a subscription. */
  private withdraw(id: RawJson | undefined): void {
    this.questions.get(id)?.fire();
    if (this.channel.open.get(idOf(id))?.onAcknowledged) {
      this.channel.failed(idOf(id), new ConnectionError("The server ended the subscription."));
    }
  }

  private respond({ id, method, params }: Request, requestId: number | undefined): void {
    const withdrawn = new Signal();
    const answered = this.answer({ method, params, withdrawn }, requestId)
      .catch(asRpcError)
      .then((outcome) => (withdrawn.fired ? undefined : this.channel.post(writeResponse(id, outcome))))
      .finally(() => this.questions.get(id) === withdrawn && this.questions.delete(id));
    this.questions.set(id, withdrawn);
    if (method === "roots/list") this.askedForRoots.emit(answered);
  }

  private async answer(question: Question, requestId: number | undefined): Promise<Fields> {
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
    this.awaitVisit(question.params, call.caller);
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
