import { PRODUCT } from "../domain/product.ts";
import { within } from "../domain/within.ts";
import type { Call, Caller } from "../protocol/call.ts";
import { type Introduction, introductionOf } from "../protocol/catalog.ts";
import { fieldsOf } from "../protocol/json-reader.ts";
import { writeNotification } from "../protocol/messages.ts";
import { visitsIn } from "../protocol/questions.ts";
import { decodeString, encodeFields, type Fields } from "../protocol/raw-json.ts";
import { LATEST_LEGACY_REVISION, LEGACY_REVISIONS } from "../protocol/revisions.ts";
import { ErrorCode, hasCode, invalidParams, RpcError } from "../protocol/rpc-error.ts";
import type { Channel } from "./channel.ts";
import { ConnectionError } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import { type Dialect, revisionChanged } from "./dialect.ts";
import type { Relay } from "./relay.ts";

const ROOTS_PATIENCE_MS = 3000;

/** Revisions up to 2025-11-25: one session, whose capabilities and log level hold for all callers. */
export class LegacyDialect implements Dialect {
  readonly pingMethod = "ping";
  private loggingOn: Promise<unknown> | undefined;
  private rootsShared: { keyId: string | null; isDone: Promise<boolean> } | undefined;

  private constructor(
    private readonly channel: Channel,
    private readonly relay: Relay,
    readonly introduction: Introduction,
  ) {}

  static async initialize(channel: Channel, relay: Relay): Promise<LegacyDialect> {
    const capabilities = {
      elicitation: { form: {}, url: {} },
      sampling: { tools: {} },
      roots: relay.forwardsRoots ? { listChanged: true } : undefined,
    };
    const params = encodeFields({ protocolVersion: LATEST_LEGACY_REVISION, capabilities, clientInfo: PRODUCT });
    const result = await channel.request("initialize", params, {});
    const revision = decodeString(result.get("protocolVersion")) ?? "none";
    if (!LEGACY_REVISIONS.includes(revision)) throw new ConnectionError(diagnoses.unsupportedRevision(revision));
    channel.headers = { "mcp-protocol-version": revision };
    await channel.post(writeNotification("notifications/initialized"));
    await channel.transport.listen?.(channel.headers);
    return new LegacyDialect(channel, relay, introductionOf("legacy", result));
  }

  async send({ method, params, meta }: Call, timeoutMs: number, caller?: Caller): Promise<Fields> {
    if (caller?.logLevel && this.introduction.capabilities.logging) await this.turnOnLogging(timeoutMs);
    if (caller?.capabilities.roots && this.relay.forwardsRoots) await this.shareRoots(caller, timeoutMs);
    try {
      const options = { caller, meta, timeoutMs, cancelled: caller?.cancelled };
      const result = await this.channel.request(method, withoutRounds(params), options);
      // The key means nothing in this era, and must not be taken for a modern server's.
      result.delete("resultType");
      return result;
    } catch (error) {
      if (hasCode(error, ErrorCode.unsupportedVersion)) throw revisionChanged(this.channel);
      if (error instanceof RpcError && caller)
        for (const visit of visitsIn(error)) this.relay.awaitVisit(visit, caller);
      throw error;
    }
  }

  async followResource(uri: string, timeoutMs: number): Promise<() => Promise<void>> {
    const params = encodeFields({ uri });
    await this.send({ method: "resources/subscribe", params }, timeoutMs);
    return async () => void (await this.send({ method: "resources/unsubscribe", params }, timeoutMs).catch(() => {}));
  }

  rootsChanged(): void {
    this.rootsShared = undefined;
  }

  /** The session gets every level, and each caller's own level is applied on the way out. */
  private turnOnLogging(timeoutMs: number): Promise<unknown> {
    const params = encodeFields({ level: "debug" });
    this.loggingOn ??= this.send({ method: "logging/setLevel", params }, timeoutMs).catch(() => {});
    return this.loggingOn;
  }

  /** Calls wait for roots that are on their way, but not for long: the client that was asked may have left. */
  private async shareRoots(caller: Caller, timeoutMs: number): Promise<void> {
    const shared = this.rootsShared?.keyId === caller.keyId ? this.rootsShared.isDone : undefined;
    if (shared && (await within(ROOTS_PATIENCE_MS, shared))) return;
    const isDone = this.offerRoots(caller, timeoutMs).catch(() => false);
    this.rootsShared = { keyId: caller.keyId, isDone };
    await isDone;
  }

  /**
   * A server asks for roots when it is told of a change, which is outside any call. A ping is open on the
   * caller's behalf when that question comes, and the call itself starts once the server has the answer.
   */
  private async offerRoots(caller: Caller, timeoutMs: number): Promise<boolean> {
    const ping = (): Promise<unknown> => this.channel.request("ping", new Map(), { caller, timeoutMs });
    let answered: Promise<unknown> | undefined;
    const stopListening = this.relay.askedForRoots.on((answer) => (answered = answer));
    await Promise.all([this.channel.post(writeNotification("notifications/roots/list_changed")), ping()])
      .then(ping)
      .finally(stopListening);
    await answered;
    await ping();
    return !caller.cancelled.fired;
  }
}

/** Answers without a state follow a visit that the server asked for with an error, so the call is a fresh one. */
function withoutRounds(params: Fields): Fields {
  if (params.has("requestState")) {
    throw invalidParams("The server has changed since it gave this requestState. Start the call again.");
  }
  if (!params.has("inputResponses")) return params;
  const actions = [...fieldsOf(params.get("inputResponses")).values()].map((one) =>
    decodeString(fieldsOf(one).get("action")),
  );
  if (actions.includes("decline") || actions.includes("cancel")) {
    throw new ConnectionError("It needs a visit to a page, which the user has declined.");
  }
  return new Map([...params].filter(([key]) => key !== "inputResponses"));
}
