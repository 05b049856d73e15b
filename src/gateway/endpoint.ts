import type { IncomingMessage, ServerResponse } from "node:http";
import { Fault } from "../domain/errors.ts";
import { MAX_CALLS_IN_FLIGHT } from "../domain/limits.ts";
import type { Logger } from "../domain/logger.ts";
import { Signal } from "../domain/signal.ts";
import type { Hub } from "../hub/hub.ts";
import { joinTrace } from "../oversight/tracing.ts";
import { JsonError } from "../protocol/json-reader.ts";
import { readMessages, unparsable } from "../protocol/messages.ts";
import { NULL } from "../protocol/raw-json.ts";
import { LEGACY_REVISIONS, Meta } from "../protocol/revisions.ts";
import { ErrorCode, RpcError } from "../protocol/rpc-error.ts";
import type { Bus } from "../store/bus.ts";
import type { Database } from "../store/database.ts";
import { type Exchange, headerOf } from "./exchange.ts";
import { agentKeyOf, readBody } from "./http-request.ts";
import { LegacyGateway } from "./legacy/legacy-gateway.ts";
import { Methods, metaOf, STRICTLY } from "./methods.ts";
import { ModernGateway } from "./modern/modern-gateway.ts";
import { OpenExchanges } from "./open-exchanges.ts";
import { Reply } from "./reply.ts";

const TICK_MS = 1000;

/** `/mcp`: finds out whose request it is and in which era it is written, and hands it to that era's gateway. */
export class Endpoint {
  private readonly methods: Methods;
  private readonly legacy: LegacyGateway;
  private readonly modern: ModernGateway;
  private readonly exchanges = new OpenExchanges();
  /** Those that only wait for news, and would never end by themselves. */
  private readonly streams = new Set<Exchange>();
  private areStreamsEnded = false;
  private readonly timer = setInterval(() => this.tick(), TICK_MS);

  constructor(
    private readonly hub: Hub,
    database: Database,
    bus: Bus,
    logger: Logger,
  ) {
    this.methods = new Methods(hub, logger);
    this.legacy = new LegacyGateway(hub, this.methods, database, bus);
    this.modern = new ModernGateway(hub, this.methods);
    hub.keys.revoked.on(() => this.endInvalid());
    hub.agents.changed.on(() => this.endInvalid());
    hub.peers?.freshness.lapsed.on(() => this.end(() => true));
  }

  /** `admit` throws a `Fault` for a request that the hub does not take. It never rejects. */
  async handle(
    request: IncomingMessage,
    response: ServerResponse,
    admit: (request: IncomingMessage) => void,
  ): Promise<void> {
    const reply = new Reply(response);
    try {
      admit(request);
      const key = agentKeyOf(request);
      const exchange = {
        identity: this.hub.keys.authenticate(key),
        headers: request.headers,
        reply,
        ended: new Signal(),
      };
      const body = request.method === "POST" ? await readBody(request) : undefined;
      // The key may have been revoked while the body came in.
      this.hub.keys.authenticate(key);
      this.exchanges.add(exchange);
      if (body !== undefined) await this.post(exchange, body);
      else if (request.method === "GET") await this.legacy.get(this.asStream(exchange));
      else if (request.method === "DELETE") await this.legacy.delete(exchange);
      else throw new Fault(405, "The endpoint takes POST, and with a session GET and DELETE.");
    } catch (error) {
      this.refuse(reply, error);
    }
  }

  /** Ends the streams that are still open, and cancels the calls. */
  close(): void {
    clearInterval(this.timer);
    this.end(() => true);
  }

  /** Ends the streams that wait for news, now and from now on, so that their clients move to another replica. */
  endStreams(): void {
    this.areStreamsEnded = true;
    for (const { ended } of this.streams) ended.fire();
  }

  private asStream(exchange: Exchange): Exchange {
    if (this.areStreamsEnded) exchange.ended.fire();
    this.streams.add(exchange);
    exchange.reply.closed.on(() => this.streams.delete(exchange));
    return exchange;
  }

  private tick(): void {
    this.endInvalid();
    this.exchanges.tick();
    this.legacy.sessions.forgetIdle();
  }

  private endInvalid(): void {
    this.end((keyId) => !this.hub.keys.isValid(keyId));
  }

  private end(ofKey: (keyId: string) => boolean): void {
    this.exchanges.end(ofKey);
    this.modern.parked.end(ofKey);
  }

  private post(exchange: Exchange, body: string): Promise<void> | void {
    const message = readMessages(body, STRICTLY);
    if (Array.isArray(message)) {
      if (hasModernHeader(exchange)) throw new Fault(400, "This revision has no batches. Send one message a request.");
      if (message.length === 0 || message.length > MAX_CALLS_IN_FLIGHT)
        throw new Fault(400, `A batch holds 1 to ${MAX_CALLS_IN_FLIGHT} messages.`);
      return this.legacy.postBatch(exchange, message);
    }
    if (message.kind === "malformed") return exchange.reply.answer(message.id, message.error, 400);
    const meta = metaOf(message);
    if (message.kind !== "request") return this.legacy.post(exchange, message, meta);
    joinTrace(exchange.headers, meta);
    if (message.method === "subscriptions/listen") this.asStream(exchange);
    const isModern = meta.has(Meta.revision) || (hasModernHeader(exchange) && message.method !== "initialize");
    return isModern ? this.modern.post(exchange, message, meta) : this.legacy.post(exchange, message, meta);
  }

  private refuse(reply: Reply, error: unknown): void {
    if (error instanceof JsonError) {
      reply.answer(NULL, unparsable(error), 400);
    } else if (error instanceof Fault) {
      if (error.status === 401) reply.setHeader("www-authenticate", 'Bearer realm="toolyard"');
      if (error.status === 405) reply.setHeader("allow", "POST");
      reply.answer(NULL, RpcError.of(ErrorCode.invalidRequest, error.message), error.status);
    } else {
      reply.answer(NULL, this.methods.asRpcError(error), 500);
    }
  }
}

function hasModernHeader(exchange: Exchange): boolean {
  const revision = headerOf(exchange, "mcp-protocol-version");
  return revision !== undefined && !LEGACY_REVISIONS.includes(revision);
}
