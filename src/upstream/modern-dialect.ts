import { setTimeout as sleep } from "node:timers/promises";
import { PRODUCT } from "../domain/product.ts";
import { Signal } from "../domain/signal.ts";
import { within } from "../domain/within.ts";
import type { Call, Caller } from "../protocol/call.ts";
import { type Introduction, introductionOf, LIST_TOPICS } from "../protocol/catalog.ts";
import { fieldsOf } from "../protocol/json-reader.ts";
import { modernHeaders } from "../protocol/mirrored-headers.ts";
import { needsInput } from "../protocol/questions.ts";
import { decode, decodeString, encode, encodeFields, type Fields, toText } from "../protocol/raw-json.ts";
import { Meta, MODERN_REVISION } from "../protocol/revisions.ts";
import { ErrorCode, hasCode, RpcError } from "../protocol/rpc-error.ts";
import type { Channel, RequestOptions } from "./channel.ts";
import { ConnectionError, Rejected } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import { type Dialect, revisionChanged } from "./dialect.ts";

const ENVELOPE = encodeFields({ [Meta.revision]: MODERN_REVISION, [Meta.clientInfo]: PRODUCT });
const METHODS_WITH_ROUNDS = ["tools/call", "prompts/get", "resources/read"];
const RELISTEN_MS = 1000;
const ACKNOWLEDGEMENT_MS = 2000;
/** What the hub declares for itself: a server may list a tool only to clients that could use it. */
const OWN_CAPABILITIES = { elicitation: { form: {}, url: {} }, sampling: { tools: {} }, roots: {} };

/** Revision 2026-07-28: each request says who is asking, and what they can answer. */
export class ModernDialect implements Dialect {
  readonly pingMethod = "server/discover";
  introduction: Introduction = { era: "modern", capabilities: {} };

  private constructor(
    private readonly channel: Channel,
    private readonly forwardsRoots: boolean,
  ) {}

  /** Throws an `RpcError` or `Rejected` if the server does not speak this revision. */
  static async discover(channel: Channel, forwardsRoots: boolean): Promise<ModernDialect> {
    const dialect = new ModernDialect(channel, forwardsRoots);
    const ask = (): Promise<Fields> => dialect.request({ method: "server/discover", params: new Map() }, {});
    const result = await ask().catch((error) => {
      // A server that refuses a revision lists those to try instead.
      if (
        hasCode(error, ErrorCode.unsupportedVersion) &&
        fieldsOf(error.data).get("supported")?.includes(MODERN_REVISION)
      )
        return ask();
      throw error;
    });
    const offered = decode(result.get("supportedVersions"));
    if (!Array.isArray(offered) || !offered.includes(MODERN_REVISION)) {
      throw new Rejected(diagnoses.unsupportedRevision(JSON.stringify(offered)));
    }
    dialect.introduction = introductionOf("modern", result);
    return dialect;
  }

  async send(call: Call, timeoutMs: number, caller?: Caller): Promise<Fields> {
    try {
      return checked(call, await this.request(call, { caller, timeoutMs, cancelled: caller?.cancelled }));
    } catch (error) {
      const isOtherEra =
        hasCode(error, ErrorCode.unsupportedVersion) || (error instanceof Rejected && error.status === 400);
      throw isOtherEra ? revisionChanged(this.channel) : error;
    }
  }

  async followLists(onGap: () => void): Promise<void> {
    const topics = LIST_TOPICS.filter((topic) => this.introduction.capabilities[topic]?.listChanged);
    if (topics.length === 0) return;
    const filter = Object.fromEntries(topics.map((topic) => [`${topic}ListChanged`, true]));
    // A server that refuses to announce changes still serves calls.
    await this.listen(filter, new Signal(), onGap).catch(() => {});
  }

  async followResource(uri: string): Promise<() => Promise<void>> {
    const ended = new Signal();
    await this.listen({ resourceSubscriptions: [uri] }, ended, () => {});
    return async () => ended.fire();
  }

  /** Keeps a subscription open until `cancelled`, and resolves once the server has taken it. */
  private async listen(notifications: object, cancelled: Signal, onGap: () => void): Promise<void> {
    const call = { method: "subscriptions/listen", params: encodeFields({ notifications }) };
    const keepOpen = async (onFirstAcknowledged: () => void): Promise<void> => {
      for (let onAcknowledged = onFirstAcknowledged; !cancelled.fired && !this.channel.fault; onAcknowledged = onGap) {
        await this.request(call, { cancelled, onAcknowledged }).catch((error) => {
          // A server that has taken the subscription before is worth asking again.
          if (onAcknowledged !== onGap && (error instanceof RpcError || error instanceof Rejected)) throw error;
        });
        await sleep(RELISTEN_MS, undefined, { ref: false });
      }
    };
    await within(ACKNOWLEDGEMENT_MS, new Promise<void>((resolve, reject) => keepOpen(resolve).then(resolve, reject)));
  }

  private request(call: Call, options: RequestOptions): Promise<Fields> {
    const capabilities = options.caller?.capabilities ?? OWN_CAPABILITIES;
    const meta = new Map([...(call.meta ?? []), ...ENVELOPE]);
    meta.set(Meta.capabilities, encode(this.forwardsRoots ? capabilities : { ...capabilities, roots: undefined }));
    // A legacy client that has set no level expects what servers send by default, which here would be nothing.
    const logLevel =
      options.caller?.logLevel ?? (options.caller?.onLog && this.introduction.capabilities.logging && "info");
    if (logLevel) meta.set(Meta.logLevel, encode(logLevel));
    const overHttp = this.channel.transport.hasRequestStreams;
    const headers = overHttp ? modernHeaders(MODERN_REVISION, call.method, call.params, call.headerParams) : undefined;
    return this.channel.request(call.method, call.params, { ...options, meta, headers, cancelsByCutting: overHttp });
  }
}

/** The hub declares no extension, so it knows only the two types of result that the protocol itself has. */
function checked({ method }: Call, result: Fields): Fields {
  const type = result.get("resultType");
  if (type === undefined || decodeString(type) === "complete") return result;
  if (needsInput(result) && METHODS_WITH_ROUNDS.includes(method)) return result;
  throw new ConnectionError(
    diagnoses.unreadable(`${method} cannot have the resultType ${toText(type.slice(0, 100))}.`),
  );
}
