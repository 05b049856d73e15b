import { BusyMap } from "../../domain/busy-map.ts";
import { Fault } from "../../domain/errors.ts";
import { Signal } from "../../domain/signal.ts";
import type { Hub } from "../../hub/hub.ts";
import type { Caller } from "../../protocol/call.ts";
import { toLegacyResult } from "../../protocol/legacy-forms.ts";
import {
  type Message,
  type Notification,
  type Request,
  type Response,
  writeNotification,
  writeResponse,
} from "../../protocol/messages.ts";
import { decodeString, type Fields, type RawJson } from "../../protocol/raw-json.ts";
import { LATEST_LEGACY_REVISION } from "../../protocol/revisions.ts";
import { RpcError } from "../../protocol/rpc-error.ts";
import type { Bus, Topic } from "../../store/bus.ts";
import type { Database } from "../../store/database.ts";
import { type Exchange, headerOf } from "../exchange.ts";
import { callOf, type Methods, metaOf, type Outcome } from "../methods.ts";
import { logsTo, progressTo } from "../notices.ts";
import { ClientQuestions } from "./client-questions.ts";
import { SessionMethods } from "./session-methods.ts";
import { SessionStreams } from "./session-streams.ts";
import { type Session, Sessions } from "./sessions.ts";

const ROOT_CHANGES = ["notifications/initialized", "notifications/roots/list_changed"];

type Answer = Pick<Response, "id" | "outcome">;

interface CallAddress {
  session: string | undefined;
  id: RawJson | undefined;
}

/** Serves clients of revisions 2024-11-05 to 2025-11-25. One that sends no session id gets what needs no session. */
export class LegacyGateway {
  readonly sessions: Sessions;
  private readonly sessionMethods: SessionMethods;
  private readonly streams: SessionStreams;
  private readonly questions: ClientQuestions;
  /** By the signal that cancels each. */
  private readonly running = new BusyMap<Signal, CallAddress>();
  private readonly cancellations: Topic<CallAddress>;
  private readonly rootChanges: Topic<string>;

  constructor(
    private readonly hub: Hub,
    private readonly methods: Methods,
    database: Database,
    bus: Bus,
  ) {
    this.sessions = new Sessions(database, bus);
    this.sessionMethods = new SessionMethods(hub, this.sessions);
    this.streams = new SessionStreams(hub, this.sessions, bus);
    this.questions = new ClientQuestions(bus);
    this.cancellations = bus.topic("cancellation");
    this.cancellations.on(({ session, id }) => this.cancel((call) => call.session === session && call.id === id));
    this.sessions.changed.on(({ name, state }) => state.hasEnded && this.cancel(({ session }) => session === name));
    this.rootChanges = bus.topic("roots");
    this.rootChanges.on((agentId) => {
      for (const { supervisor } of hub.servers.all)
        supervisor.lanes.ownLane(agentId)?.link.current?.dialect.rootsChanged?.();
    });
  }

  async post(exchange: Exchange, message: Message, meta: Fields): Promise<void> {
    const session = opensSession(message) ? undefined : await this.sessionOf(exchange);
    const response = await this.receive(exchange, session, message, meta);
    if (response) return exchange.reply.answer(response.id, response.outcome);
    if (message.kind === "request") exchange.reply.openStream();
    exchange.reply.finish(202);
  }

  /** Revision 2025-03-26 has batches. */
  async postBatch(exchange: Exchange, messages: Message[]): Promise<void> {
    if (messages.some(opensSession)) throw new Fault(400, "initialize cannot be part of a batch. Send it alone.");
    const parts = messages.map((message) => ({ message, meta: metaOf(message) }));
    const session = await this.sessionOf(exchange);
    const received = await Promise.all(
      parts.map(({ message, meta }) => this.receive(exchange, session, message, meta)),
    );
    const responses = received.flatMap((response) => (response ? writeResponse(response.id, response.outcome) : []));
    exchange.reply.finishBatch(responses);
  }

  async get(exchange: Exchange): Promise<void> {
    this.streams.open(exchange, await this.requiredSessionOf(exchange));
  }

  async delete(exchange: Exchange): Promise<void> {
    await this.sessions.update(await this.requiredSessionOf(exchange), () => ({ hasEnded: true }));
    exchange.reply.finish();
  }

  private sessionOf(exchange: Exchange): Session | Promise<Session> | undefined {
    const id = headerOf(exchange, "mcp-session-id");
    const { keyId } = exchange.identity;
    return id === undefined ? undefined : (this.sessions.cached(id, keyId) ?? this.sessions.load(id, keyId));
  }

  private async requiredSessionOf(exchange: Exchange): Promise<Session> {
    const session = await this.sessionOf(exchange);
    if (!session) throw new Fault(405, "Without an Mcp-Session-Id, the endpoint takes only POST.");
    return session;
  }

  /** Gives the response, if one is due. */
  private receive(
    exchange: Exchange,
    session: Session | undefined,
    message: Message,
    meta: Fields,
  ): Promise<Answer | undefined> | Answer | undefined {
    if (message.kind === "request") return this.respond(exchange, session, message, meta);
    if (message.kind === "malformed") return { id: message.id, outcome: message.error };
    if (message.kind === "response") this.questions.answer(exchange.identity.keyId, message);
    else if (session) this.take(message, session, exchange.identity.agentId);
    return undefined;
  }

  private take({ method, params }: Notification, session: Session, agentId: string): void {
    if (method === "notifications/cancelled")
      this.cancellations.publish({ session: session.name, id: params.get("requestId") });
    // A new session's roots take the place of the last one's.
    else if (session.capabilities.roots && ROOT_CHANGES.includes(method)) this.rootChanges.publish(agentId);
  }

  private async respond(
    exchange: Exchange,
    session: Session | undefined,
    request: Request,
    meta: Fields,
  ): Promise<Answer | undefined> {
    const own = this.sessionMethods.run(request, exchange, session);
    if (own) return { id: request.id, outcome: await own.catch((error) => this.methods.asRpcError(error)) };

    const caller = this.callerOf(exchange, session, meta);
    const toolName = request.params.get("name");
    this.running.set(caller.cancelled, { session: session?.name, id: request.id });
    exchange.ended.on(() => caller.cancelled.fire());
    const outcome = await this.methods.run(callOf(request, meta), caller, "legacy", exchange.reply);
    this.running.delete(caller.cancelled);
    if (caller.cancelled.fired && !exchange.ended.fired) return undefined;
    const revision = session?.revision ?? headerOf(exchange, "mcp-protocol-version") ?? LATEST_LEGACY_REVISION;
    return { id: request.id, outcome: this.inRevision(outcome, revision, caller.agentId, toolName) };
  }

  private cancel(isMeant: (call: CallAddress) => boolean): void {
    for (const [cancelled, call] of this.running.entries()) if (isMeant(call)) cancelled.fire();
  }

  private callerOf(exchange: Exchange, session: Session | undefined, meta: Fields): Caller {
    const { identity, reply } = exchange;
    const progressToken = meta.get("progressToken");
    const cancelled = new Signal();
    return {
      agentId: identity.agentId,
      keyId: identity.keyId,
      via: "mcp",
      capabilities: session?.capabilities ?? {},
      cancelled,
      gone: reply.gone,
      logLevel: session?.state.logLevel,
      onProgress: progressToken && progressTo(reply, progressToken),
      onLog: logsTo(reply, () => session?.state.logLevel ?? "debug"),
      onVisitEnded: (params) => {
        const notice = writeNotification("notifications/elicitation/complete", params);
        if (reply.canStream) reply.send(notice);
        else if (session) this.streams.send(session, notice);
      },
      ask: (question) => this.questions.ask(exchange, question, cancelled),
    };
  }

  private inRevision(outcome: Outcome, revision: string, agentId: string, toolName: RawJson | undefined): Outcome {
    if (outcome instanceof RpcError) return outcome;
    const tool = outcome.has("structuredContent")
      ? this.hub.offers.findTool(this.hub.agents.rulesOf(agentId), decodeString(toolName) ?? "")
      : undefined;
    return toLegacyResult(outcome, revision, tool?.entry.wrapsOutput ?? false);
  }
}

function opensSession(message: Message): boolean {
  return message.kind === "request" && message.method === "initialize";
}
