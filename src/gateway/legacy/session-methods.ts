import { PRODUCT } from "../../domain/product.ts";
import type { Hub } from "../../hub/hub.ts";
import { asLogLevel } from "../../protocol/log-levels.ts";
import type { Request } from "../../protocol/messages.ts";
import { stringParam } from "../../protocol/params.ts";
import { relayableCapabilities } from "../../protocol/questions.ts";
import { decode, encodeFields, type Fields } from "../../protocol/raw-json.ts";
import { LATEST_LEGACY_REVISION, LEGACY_REVISIONS } from "../../protocol/revisions.ts";
import { ErrorCode, invalidParams, RpcError } from "../../protocol/rpc-error.ts";
import type { Exchange } from "../exchange.ts";
import { MAX_SUBSCRIPTIONS } from "../listener.ts";
import { SERVER_CAPABILITIES } from "../methods.ts";
import type { Session, SessionState, Sessions } from "./sessions.ts";

/** The methods that only legacy revisions have. The hub answers them itself. */
export class SessionMethods {
  constructor(
    private readonly hub: Hub,
    private readonly sessions: Sessions,
  ) {}

  /** Undefined for any other method. */
  run({ method, params }: Request, exchange: Exchange, session: Session | undefined): Promise<Fields> | undefined {
    switch (method) {
      case "initialize":
        return this.initialize(params, exchange);
      case "ping":
        return Promise.resolve(new Map());
      case "logging/setLevel":
        return this.setLevel(params, session);
      case "resources/subscribe":
        return this.subscribe(params, exchange, session);
      case "resources/unsubscribe":
        return this.unsubscribe(params, session);
      default:
        return undefined;
    }
  }

  private async initialize(params: Fields, { identity, reply }: Exchange): Promise<Fields> {
    const requested = stringParam(params, "protocolVersion");
    const protocolVersion = LEGACY_REVISIONS.includes(requested) ? requested : LATEST_LEGACY_REVISION;
    const capabilities = relayableCapabilities(decode(params.get("capabilities")));
    reply.setHeader("mcp-session-id", this.sessions.create(identity.keyId, protocolVersion, capabilities));
    const instructions = this.hub.offers.instructions(this.hub.agents.rulesOf(identity.agentId));
    return encodeFields({ protocolVersion, capabilities: SERVER_CAPABILITIES, serverInfo: PRODUCT, instructions });
  }

  private async setLevel(params: Fields, session: Session | undefined): Promise<Fields> {
    const logLevel = asLogLevel(stringParam(params, "level"));
    if (!logLevel) throw invalidParams("level must be a log level, such as debug, info or error.");
    return this.update(session, (state) => ({ ...state, logLevel }));
  }

  private async subscribe(params: Fields, exchange: Exchange, session: Session | undefined): Promise<Fields> {
    const uri = stringParam(params, "uri");
    // This gets the server's consent, and holds the subscription until the session's stream has taken it over.
    const { agentId } = exchange.identity;
    const trial = this.hub.promptsAndResources.watchOf(agentId, uri)(agentId, uri, () => {});
    try {
      await trial.agreed;
      return await this.update(session, (state) => {
        const subscriptions = [...new Set(state.subscriptions).add(uri)];
        if (subscriptions.length > MAX_SUBSCRIPTIONS)
          throw invalidParams(`A session can follow ${MAX_SUBSCRIPTIONS} resources at most.`);
        return { ...state, subscriptions };
      });
    } finally {
      trial.end();
    }
  }

  private async unsubscribe(params: Fields, session: Session | undefined): Promise<Fields> {
    const uri = stringParam(params, "uri");
    return this.update(session, (state) => ({
      ...state,
      subscriptions: state.subscriptions?.filter((other) => other !== uri),
    }));
  }

  private async update(session: Session | undefined, change: (state: SessionState) => SessionState): Promise<Fields> {
    if (!session)
      throw RpcError.of(ErrorCode.invalidRequest, "This needs a session. Send initialize, then its Mcp-Session-Id.");
    await this.sessions.update(session, change);
    return new Map();
  }
}
