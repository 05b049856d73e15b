import type { IncomingMessage } from "node:http";
import { codeOf, messageOf } from "../../domain/errors.ts";
import { CliError, ExitCode } from "../cli-error.ts";
import { GATEWAY_STATUSES, isCertificateError, PRIVATE_CA_MEND } from "../network.ts";
import { findHub, type HubAddress } from "./hub-address.ts";
import { type Outgoing, send } from "./send.ts";

const READ_PATIENCE_MS = 30_000;
const EXIT_CODES: Record<number, ExitCode> = {
  400: ExitCode.usage,
  401: ExitCode.denied,
  404: ExitCode.notFound,
};

export interface RequestOptions {
  query?: Record<string, string | number | boolean | undefined>;
  /** Sent as JSON. */
  body?: unknown;
  /** Sent as it is. */
  rawBody?: Outgoing["body"];
  contentType?: string;
  signal?: AbortSignal;
  /** By default a read may be silent for half a minute, and a change for any time. */
  patienceMs?: number;
}

/** The hub said no, and the message is its own. */
export class Refusal extends CliError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    // A 403 is also what a call gets that a person has denied, and that is no fault of the token.
    super(message, status === 403 && message.includes("a token with the role") ? ExitCode.denied : EXIT_CODES[status]);
  }
}

/** The REST API. Paths are under `/api/v1`, and each method gives the reply's `data` or throws a `CliError`. */
export class HubClient {
  readonly address: HubAddress = findHub();

  get<Data>(path: string, options?: RequestOptions): Promise<Data> {
    return this.data("GET", path, options);
  }

  post<Data>(path: string, options?: RequestOptions): Promise<Data> {
    return this.data("POST", path, options);
  }

  put<Data>(path: string, options?: RequestOptions): Promise<Data> {
    return this.data("PUT", path, options);
  }

  delete<Data>(path: string): Promise<Data> {
    return this.data("DELETE", path);
  }

  /** A successful reply, with its body unread. */
  async open(method: string, path: string, options: RequestOptions = {}): Promise<IncomingMessage> {
    const { query = {}, body, rawBody, contentType = "application/json", signal } = options;
    const { url, token } = this.address;
    const stated = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = new URLSearchParams(stated.map(([name, value]): [string, string] => [name, String(value)]));
    const response = await send(`${url}/api/v1${path}${search.size > 0 ? `?${search}` : ""}`, {
      method,
      headers: { "content-type": contentType, ...(token && { authorization: `Bearer ${token}` }) },
      body: body === undefined ? rawBody : JSON.stringify(body),
      patienceMs: options.patienceMs ?? (method === "GET" ? READ_PATIENCE_MS : 0),
      signal,
    }).catch((error) => {
      throw this.unreachable(error);
    });
    if (response.statusCode === 200) return response;
    const { code, msg } = await this.envelopeOf(response);
    throw new Refusal(code, code === 401 ? this.tokenProblem() : msg);
  }

  async *chunksOf(response: IncomingMessage): AsyncGenerator<Buffer> {
    try {
      yield* response;
    } catch (error) {
      throw this.unreachable(error);
    }
  }

  async bytesOf(response: IncomingMessage): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for await (const chunk of this.chunksOf(response)) chunks.push(chunk);
    return Buffer.concat(chunks);
  }

  private async data<Data>(method: string, path: string, options?: RequestOptions): Promise<Data> {
    return (await this.envelopeOf(await this.open(method, path, options))).data as Data;
  }

  private async envelopeOf(response: IncomingMessage): Promise<{ code: number; msg: string; data: unknown }> {
    const text = (await this.bytesOf(response)).toString();
    if (text.startsWith('{"code":')) return JSON.parse(text);
    const { statusCode, headers } = response;
    if (statusCode && GATEWAY_STATUSES.includes(statusCode)) {
      const message = `The proxy at ${this.address.url} got no answer from the hub (HTTP ${statusCode}). Check that it runs.`;
      throw new CliError(message, ExitCode.noHub);
    }
    const answer = headers.location ? `a redirect to ${headers.location}` : `HTTP ${statusCode}`;
    throw new CliError(
      `What answers at ${this.address.url} is not a hub (${answer}). Set TOOLYARD_URL to the hub's address.`,
      ExitCode.noHub,
    );
  }

  private unreachable(error: unknown): CliError {
    const { url, isLocal } = this.address;
    const code = codeOf(error) ?? "";
    if (code === "ERR_INVALID_CHAR") return new CliError(this.tokenProblem(), ExitCode.denied);
    let message = `Cannot reach the hub at ${url}: ${messageOf(error) || code}.`;
    if (code === "ECONNREFUSED" && isLocal) message = `No hub is running at ${url}. Start one with: toolyard serve`;
    if (code === "ECONNRESET" || code === "EPIPE") message = `The connection to the hub at ${url} broke off.`;
    if (isCertificateError(error)) message += ` ${PRIVATE_CA_MEND}`;
    return new CliError(message, ExitCode.noHub);
  }

  private tokenProblem(): string {
    const { url, token, isLocal, dataDir } = this.address;
    const problem = token ? "does not know this token" : "needs a token";
    const otherMend = isLocal ? `, or TOOLYARD_DATA_DIR to its data folder (now ${dataDir})` : "";
    return `The hub at ${url} ${problem}. Set TOOLYARD_ADMIN_TOKEN to one of its tokens${otherMend}.`;
  }
}
