import { type Dispatcher, Response } from "undici";
import { codeOf, Fault, messageOf } from "../../domain/errors.ts";
import { isRecord } from "../../domain/is-record.ts";
import { MAX_SERVER_MESSAGE_BYTES, MIB } from "../../domain/limits.ts";
import type { ProviderSettings } from "../../domain/provider.ts";
import { Redactor } from "../../domain/redactor.ts";
import { DEFAULT_SERVER_SETTINGS } from "../../domain/server.ts";
import { toText } from "../../protocol/raw-json.ts";
import { diagnoseNetwork } from "../../upstream/diagnoses.ts";
import { isSuccess, readBody } from "../../upstream/http/http-client.ts";
import { type HttpTarget, TargetResolver } from "../../upstream/target.ts";
import { startOf } from "../tools/pages.ts";
import { RefusedRequest } from "./model.ts";

const ANTHROPIC_URL = "https://api.anthropic.com";
const EXCERPT_LENGTH = 500;

export interface ProviderRequest {
  /** Under the base URL. */
  path: string;
  headers?: Record<string, string>;
  /** Makes it a POST. */
  body?: Buffer;
  signal: AbortSignal;
}

/** HTTP to one provider. It alone holds the credentials: it follows no redirect, and takes them out of every error. */
export class ProviderLink {
  private readonly redactor = new Redactor();
  private readonly url: URL;
  private readonly credentials: Record<string, string>;

  constructor(
    private readonly settings: ProviderSettings,
    private readonly dispatcher: Dispatcher,
    env: NodeJS.ProcessEnv,
  ) {
    const { url, headers } = this.resolve(env);
    const { apikey: key, ...basic } = headers;
    const isAnthropic = settings.type === "anthropic";
    const keyHeader = isAnthropic ? { "x-api-key": key } : { authorization: `Bearer ${key}` };
    this.url = url;
    this.credentials = { ...basic, ...(key && keyHeader) } as Record<string, string>;
  }

  /** Gives a response that is a success, or throws a `Fault`. */
  async send({ path, headers, body, signal }: ProviderRequest): Promise<Response> {
    const timeout = this.settings.timeoutSeconds * 1000;
    const response = await this.dispatcher.request({
      origin: this.url.origin,
      path: this.basePath() + path + this.url.search,
      method: body === undefined ? "GET" : "POST",
      headers: { ...headers, ...this.credentials },
      body,
      signal,
      headersTimeout: timeout,
      bodyTimeout: timeout,
    });
    if (!isSuccess(response)) throw this.refusal(response.statusCode, toText(await readBody(response)));
    return new Response(this.bounded(response.body));
  }

  /** Any failure of a request to the provider, as a person should read it. */
  explain(error: unknown): Fault {
    const causes = causesOf(error);
    const known = causes.find((cause) => cause instanceof Fault);
    if (known) return known;
    const coded = causes.findLast((cause) => cause instanceof Error && codeOf(cause));
    if (/^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(codeOf(coded) ?? "")) {
      const seconds = this.settings.timeoutSeconds;
      return this.fault(503, `timed out: it was silent for ${seconds} s. Try again, or raise its timeoutSeconds.`);
    }
    if (coded) return this.fault(503, `gave no whole answer. ${diagnoseNetwork(coded, this.url.host)}`);
    return this.fault(503, `gave no whole answer: ${this.excerptOf(wordsOf(error))} Try again.`);
  }

  /** People paste the address with and without `/v1`, and with the endpoint's own path. */
  private basePath(): string {
    const path = this.url.pathname.replace(/(\/chat\/completions|\/messages)?\/*$/, "");
    return this.settings.type === "anthropic" && !/\/v\d+$/.test(path) ? `${path}/v1` : path;
  }

  private resolve(env: NodeJS.ProcessEnv): HttpTarget {
    const { baseUrl, apiKey } = this.settings;
    const asServer = { ...DEFAULT_SERVER_SETTINGS, url: baseUrl ?? ANTHROPIC_URL, headers: { apiKey: apiKey ?? "" } };
    try {
      return new TargetResolver(env, this.redactor).http(asServer);
    } catch (error) {
      throw this.fault(422, `cannot be used. ${messageOf(error)}`);
    }
  }

  private async *bounded(body: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    let length = 0;
    for await (const chunk of body) {
      length += chunk.length;
      if (length > MAX_SERVER_MESSAGE_BYTES)
        throw this.fault(503, `sent an answer over the limit of ${MAX_SERVER_MESSAGE_BYTES / MIB} MiB.`);
      yield chunk;
    }
  }

  private refusal(status: number, body: string): Fault {
    const words = this.excerptOf(wordsOf(jsonOrText(body)));
    const text = (mend: string): string => `answered with HTTP ${status}. ${mend}${words && ` It said: ${words}`}`;
    if (status < 400) return this.fault(422, text("Redirects are not followed: put the final address in baseUrl."));
    if (status === 401 || status === 403) return this.fault(422, text("Check its apiKey."));
    if (status === 404 || status === 405)
      return this.fault(422, text("Check the model's name, and baseUrl, which usually ends in /v1."));
    if (status === 429) return this.fault(429, text("Its rate limit or quota is used up. Try again later."));
    if (status >= 500 || status === 408) return this.fault(503, text("Try again later."));
    const Kind = [400, 413, 422].includes(status) ? RefusedRequest : Fault;
    return this.fault(422, text("It did not take the request."), Kind);
  }

  /** Secrets go first, so that the cut leaves no half of one. */
  private excerptOf(words: string): string {
    return startOf(this.redactor.clean(words), EXCERPT_LENGTH).replace(/\s+/g, " ").trim();
  }

  private fault(status: Fault["status"], predicate: string, Kind = Fault): Fault {
    return new Kind(status, `The provider "${this.settings.name}" ${this.redactor.clean(predicate)}`);
  }
}

function causesOf(error: unknown): unknown[] {
  return error instanceof Error && error.cause ? [error, ...causesOf(error.cause)] : [error];
}

/** A parser's error would quote the start of the body, which may be half of a secret. */
export function jsonOrText(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return body;
  }
}

/** The message in an error, in any of the shapes that providers give one. */
function wordsOf(error: unknown): string {
  if (typeof error === "string") return error;
  const inner = isRecord(error) ? (error.error ?? error.message) : undefined;
  return inner ? wordsOf(inner) : JSON.stringify(error ?? "");
}
