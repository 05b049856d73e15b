import { setTimeout as sleep } from "node:timers/promises";
import { PRODUCT } from "../domain/product.ts";
import { Signal } from "../domain/signal.ts";
import type { Call, Caller } from "../protocol/call.ts";
import { type Introduction, introductionOf, LIST_TOPICS } from "../protocol/catalog.ts";
import { fieldsOf } from "../protocol/json-reader.ts";
import { encodeHeaderValue, mirroredValues } from "../protocol/mirrored-headers.ts";
import { decode, encode, encodeFields, type Fields } from "../protocol/raw-json.ts";
import { Meta, MODERN_REVISION } from "../protocol/revisions.ts";
import { ErrorCode, hasCode, RpcError } from "../protocol/rpc-error.ts";
import type { Channel, RequestOptions } from "./channel.ts";
import { NotDelivered, Rejected } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import type { Dialect } from "./dialect.ts";
import type { Headers } from "./transport.ts";
import { within } from "./within.ts";

const ENVELOPE = encodeFields({ [Meta.revision]: MODERN_REVISION, [Meta.clientInfo]: PRODUCT });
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
      return await this.request(call, { caller, timeoutMs, cancelled: caller?.cancelled });
    } catch (error) {
      const isOtherEra =
        hasCode(error, ErrorCode.unsupportedVersion) || (error instanceof Rejected && error.status === 400);
      if (!isOtherEra) throw error;
      const changed = new NotDelivered(diagnoses.revisionChanged());
      this.channel.broken(changed);
      throw changed;
    }
  }

  async followLists(onGap: () => void): Promise<void> {
    const topics = LIST_TOPICS.filter((topic) => this.introduction.capabilities[topic]?.listChanged);
    if (topics.length === 0) return;
    const filter = Object.fromEntries(topics.map((topic) => [`${topic}ListChanged`, true]));
    // A server that refuses to announce changes still serves calls.
    await this.listen(filter, new Signal(), onGap).catch(() => {});
  }

  async followResource(uri: string): Promise<() => void> {
    const ended = new Signal();
    await this.listen({ resourceSubscriptions: [uri] }, ended, () => {});
    return () => ended.fire();
  }

  /** Keeps a subscription open until `cancelled`, and resolves once the server has taken it. */
  private async listen(notifications: object, cancelled: Signal, onGap: () => void): Promise<void> {
    const call = { method: "subscriptions/listen", params: encodeFields({ notifications }) };
    const keepOpen = async (onFirstAcknowledged: () => void): Promise<void> => {
      for (let onAcknowledged = onFirstAcknowledged; !cancelled.fired && !this.channel.fault; onAcknowledged = onGap) {
        await this.request(call, { cancelled, onAcknowledged }).catch((error) => {
          if (error instanceof RpcError || error instanceof Rejected) throw error;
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
    if (options.caller?.logLevel) meta.set(Meta.logLevel, encode(options.caller.logLevel));
    const overHttp = this.channel.transport.hasRequestStreams;
    const headers = overHttp ? headersFor(call) : undefined;
    return this.channel.request(call.method, call.params, { ...options, meta, headers, cancelsByCutting: overHttp });
  }
}

function headersFor({ method, params, headerParams }: Call): Headers {
  const headers: Headers = { "mcp-protocol-version": MODERN_REVISION };
  for (const [name, value] of mirroredValues(method, params, headerParams)) headers[name] = encodeHeaderValue(value);
  return headers;
}
