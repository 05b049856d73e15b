import { EventEmitter } from "node:events";
import type { Socket } from "node:net";
import { Agent, buildConnector, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { codeOf } from "../../domain/errors.ts";
import { MAX_SERVER_MESSAGE_BYTES } from "../../domain/limits.ts";
import { fromBytes, RAW_ENCODING, type RawJson, toText } from "../../protocol/raw-json.ts";
import { Abandoned, ConnectionError, NotDelivered, Rejected } from "../connection-error.ts";
import { diagnoseNetwork, diagnoses } from "../diagnoses.ts";
import type { Authorizer } from "../oauth/authorizer.ts";
import type { HttpTarget } from "../target.ts";
import type { Headers } from "../transport.ts";
import { proxyOptions } from "./proxies.ts";

export type HttpResponse = Dispatcher.ResponseData;

export interface HttpRequest {
  method: "GET" | "POST" | "DELETE";
  /** The server's url if left out. It must have that url's origin. */
  url?: URL;
  headers?: Headers;
  body?: RawJson;
  signal?: Dispatcher.RequestOptions["signal"];
}

const MAX_REDIRECTS = 5;
const BEFORE_ANY_BYTE =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|SELF_SIGNED|UNABLE_TO_VERIFY/;

/** The sockets of one connection to a remote server. Its headers go to that server's origin and nowhere else. */
export class HttpClient {
  /** Destroying the dispatcher does not reach a socket that is still connecting. */
  private readonly sockets = new Set<Socket>();
  private readonly dispatcher = newDispatcher(this.sockets);

  constructor(
    private readonly target: HttpTarget,
    private readonly authorizer?: Authorizer,
  ) {}

  get url(): URL {
    return this.target.url;
  }

  /** Follows redirects. Throws a `ConnectionError` if there is no response, or if it refuses the credentials. */
  async send(request: HttpRequest): Promise<HttpResponse> {
    // A DELETE is a courtesy on the way out, and not worth a new token.
    const renewer = request.method === "DELETE" ? undefined : this.authorizer;
    if (renewer?.isDue) await unlessAborted(renewer.renew(), request);
    for (let isRepeated = false; ; isRepeated = true) {
      const sent = this.authorizer?.header;
      const response = await this.follow(request, sent);
      const { statusCode: status, headers } = response;
      if (status !== 401 && status !== 403) return response;
      await response.body.dump();
      if (!renewer) throw new NotDelivered(diagnoses.unauthorized(status));
      const challenge = String(headers["www-authenticate"] ?? "");
      await unlessAborted(renewer.recover({ status, challenge, sent, isRepeated }), request);
    }
  }

  /** A failure of the network or of a response's body, as a person should read it. */
  explain(error: unknown): ConnectionError {
    if (error instanceof ConnectionError) return error;
    const Kind = BEFORE_ANY_BYTE.test(codeOf(error) ?? "") ? NotDelivered : ConnectionError;
    return new Kind(diagnoseNetwork(error, this.url.host));
  }

  async close(): Promise<void> {
    await this.dispatcher.destroy();
    for (const socket of this.sockets) socket.destroy(new ConnectionError(diagnoses.disconnected()));
  }

  private async follow(request: HttpRequest, authorization: string | undefined): Promise<HttpResponse> {
    let url = request.url ?? this.url;
    for (let redirects = 0; ; redirects++) {
      if (url.origin !== this.url.origin) throw new ConnectionError(diagnoses.redirected(url.origin));
      const response = await this.dispatch(url, request, authorization);
      const { statusCode, headers } = response;
      const isRedirect = [301, 302, 307, 308].includes(statusCode) && typeof headers.location === "string";
      if (!isRedirect || redirects === MAX_REDIRECTS) return response;
      await response.body.dump();
      url = new URL(headers.location as string, url);
    }
  }

  private async dispatch(
    url: URL,
    { method, headers, body, signal }: HttpRequest,
    authorization: string | undefined,
  ): Promise<HttpResponse> {
    try {
      return await this.dispatcher.request({
        origin: url.origin,
        path: url.pathname + url.search,
        method,
        headers: { ...this.target.headers, ...headers, ...(authorization && { authorization }) },
        body: body && Buffer.from(body, RAW_ENCODING),
        signal,
      });
    } catch (error) {
      throw this.explain(error);
    }
  }
}

/** The caller's own timeouts apply; undici's would cut off a long call or a slow connect. */
function newDispatcher(sockets: Set<Socket>): Dispatcher {
  const connector = buildConnector({ timeout: 0 });
  const connect: buildConnector.connector = (options, callback) => {
    const socket = connector(options, callback) as unknown as Socket;
    sockets.add(socket.once("close", () => sockets.delete(socket)));
  };
  const options = { headersTimeout: 0, bodyTimeout: 0, connect };
  const proxies = proxyOptions();
  // Choosing a route for each request is not free.
  return proxies.httpProxy || proxies.httpsProxy
    ? new EnvHttpProxyAgent({ ...options, ...proxies })
    : new Agent(options);
}

/** An emitter does not remember its `abort`, so a call given up during a wait would be sent after it. */
async function unlessAborted(wait: Promise<void>, { signal }: HttpRequest): Promise<void> {
  let isAborted = false;
  if (signal instanceof EventEmitter) {
    signal.once("abort", () => {
      isAborted = true;
    });
  }
  await wait;
  if (isAborted) throw new Abandoned("The call was cancelled.");
}

export function isSuccess({ statusCode }: HttpResponse): boolean {
  return statusCode >= 200 && statusCode < 300;
}

export function hasType({ headers }: HttpResponse, mediaType: string): boolean {
  return String(headers["content-type"]).toLowerCase().startsWith(mediaType);
}

/** By events, since an async iterator costs more than the rest of reading a small answer. */
export function readBody({ body }: HttpResponse): Promise<RawJson> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    if (body.destroyed) reject(body.errored);
    body.on("error", reject).on("end", () => resolve(fromBytes(Buffer.concat(chunks))));
    body.on("data", (chunk: Buffer) => {
      length += chunk.length;
      if (length > MAX_SERVER_MESSAGE_BYTES) body.destroy(new ConnectionError(diagnoses.tooLarge()));
      else chunks.push(chunk);
    });
  });
}

export function rejection(status: number, body: string): Rejected {
  // The words are cut whole, so that no half of an echoed secret gets past the redactor.
  const excerpt = body.length > 300 ? body.slice(0, 300).replace(/\S*$/, "…") : body;
  return new Rejected(diagnoses.httpStatus(status, toText(excerpt).replace(/\s+/g, " ").trim()), status);
}
