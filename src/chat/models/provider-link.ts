import { type Dispatcher, Response } from "undici";
import type { Fault } from "../../domain/errors.ts";
import { MAX_SERVER_MESSAGE_BYTES } from "../../domain/limits.ts";
import type { ProviderSettings } from "../../domain/provider.ts";
import { Redactor } from "../../domain/redactor.ts";
import { DEFAULT_SERVER_SETTINGS } from "../../domain/server.ts";
import { toText } from "../../protocol/raw-json.ts";
import { isSuccess, readBody } from "../../upstream/http/http-client.ts";
import { type HttpTarget, TargetResolver } from "../../upstream/target.ts";
import { ProviderFaults } from "./provider-faults.ts";

const ANTHROPIC_URL = "https://api.anthropic.com";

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
  private readonly faults: ProviderFaults;
  private readonly url: URL;
  private readonly credentials: Record<string, string>;

  constructor(
    private readonly settings: ProviderSettings,
    private readonly dispatcher: Dispatcher,
    env: NodeJS.ProcessEnv,
  ) {
    const redactor = new Redactor();
    this.faults = new ProviderFaults(settings, redactor);
    const { url, headers } = this.resolve(new TargetResolver(env, redactor));
    // What is left besides the key is the Basic authorization for a password in the address.
    const { apikey: key, ...basic } = headers;
    this.url = url;
    this.credentials = { ...basic, ...(key && keyHeader(settings, key)) };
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
    if (!isSuccess(response)) throw this.faults.refusal(response.statusCode, toText(await readBody(response)));
    return new Response(this.bounded(response.body));
  }

  /** Any failure of a request to the provider, as a person should read it. */
  explain(error: unknown): Fault {
    return this.faults.of(error, this.url.host);
  }

  /** People paste the address with and without `/v1`, and with the endpoint's own path. */
  private basePath(): string {
    const path = this.url.pathname.replace(/(\/chat\/completions|\/messages)?\/*$/, "");
    return this.settings.type === "anthropic" && !/\/v\d+$/.test(path) ? `${path}/v1` : path;
  }

  /** Address and key take references as a server's url and headers do. */
  private resolve(resolver: TargetResolver): HttpTarget {
    const { baseUrl, apiKey } = this.settings;
    const asServer = { ...DEFAULT_SERVER_SETTINGS, url: baseUrl ?? ANTHROPIC_URL, headers: { apiKey: apiKey ?? "" } };
    try {
      return resolver.http(asServer);
    } catch (error) {
      throw this.faults.unusable(error);
    }
  }

  private async *bounded(body: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    let length = 0;
    for await (const chunk of body) {
      length += chunk.length;
      if (length > MAX_SERVER_MESSAGE_BYTES) throw this.faults.tooLarge();
      yield chunk;
    }
  }
}

function keyHeader({ type }: ProviderSettings, key: string): Record<string, string> {
  return type === "anthropic" ? { "x-api-key": key } : { authorization: `Bearer ${key}` };
}
