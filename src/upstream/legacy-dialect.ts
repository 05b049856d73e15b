import { PRODUCT } from "../domain/product.ts";
import type { Call, Caller } from "../protocol/call.ts";
import { type Introduction, introductionOf } from "../protocol/catalog.ts";
import { writeNotification } from "../protocol/messages.ts";
import { decodeString, encodeFields, type Fields } from "../protocol/raw-json.ts";
import { LATEST_LEGACY_REVISION, LEGACY_REVISIONS } from "../protocol/revisions.ts";
import type { Channel } from "./channel.ts";
import { ConnectionError } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import type { Dialect } from "./dialect.ts";
import type { Relay } from "./relay.ts";

/** Revisions up to 2025-11-25: one session, whose capabilities and log level hold for all callers. */
export class LegacyDialect implements Dialect {
  readonly pingMethod = "ping";
  private loggingOn: Promise<unknown> | undefined;
  private rootsShared: Promise<unknown> | undefined;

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
    return this.channel.request(method, withoutRounds(params), {
      caller,
      meta,
      timeoutMs,
      cancelled: caller?.cancelled,
    });
  }

  async followResource(uri: string, timeoutMs: number): Promise<() => void> {
    const params = encodeFields({ uri });
    await this.send({ method: "resources/subscribe", params }, timeoutMs);
    return () => void this.send({ method: "resources/unsubscribe", params }, timeoutMs).catch(() => {});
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

  /**
   * A server asks for roots when it is told of a change, which is outside any call. The ping is open on the
   * caller's behalf when that question comes, and the call itself starts once the server has the answer.
   */
  private shareRoots(caller: Caller, timeoutMs: number): Promise<unknown> {
    const ping = (): Promise<unknown> => this.channel.request("ping", new Map(), { caller, timeoutMs });
    this.rootsShared ??= Promise.all([this.channel.post(writeNotification("notifications/roots/list_changed")), ping()])
      .then(ping)
      .then(() => this.relay.answered())
      .then(ping)
      .catch(() => {});
    return this.rootsShared;
  }
}

function withoutRounds(params: Fields): Fields {
  if (!params.has("inputResponses")) return params;
  return new Map([...params].filter(([key]) => key !== "inputResponses" && key !== "requestState"));
}
