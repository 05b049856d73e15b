import { setTimeout as sleep } from "node:timers/promises";
import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { codeOf, messageOf } from "../../domain/errors.ts";
import { LOOPBACK_HOSTS } from "../../gateway/host-guard.ts";
import { NOT_RUN_HEADER } from "../../gateway/reply.ts";
import { RAW_ENCODING, type RawJson } from "../../protocol/raw-json.ts";
import { Abandoned, ConnectionError } from "../../upstream/connection-error.ts";
import type { HttpResponse } from "../../upstream/http/http-client.ts";
import { proxyOptions } from "../../upstream/http/proxies.ts";
import type { Headers } from "../../upstream/transport.ts";
import { GATEWAY_STATUSES, isCertificateError, PRIVATE_CA_MEND } from "../network.ts";
import type { Cancellation } from "./cancellation.ts";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 1000;
/** The hub keeps every open reply alive well within this, so a longer silence is a dead connection. */
const SILENCE_MS = 60_000;
const NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];

export interface HubTarget {
  endpoint: URL;
  key: string;
  waitMs: number;
}

export interface Delivery {
  /** Left out to open a session's stream. */
  body?: RawJson;
  headers: Headers;
  /** Whether it does no harm if the hub gets it twice. */
  isRepeatable: boolean;
  cancelled?: Cancellation;
}

/** The HTTP requests to one hub's MCP endpoint. */
export class EndpointClient {
  private readonly dispatcher: Dispatcher;
  private readonly headers: Headers;
  private isClosed = false;

  constructor(private readonly target: HubTarget) {
    const options = { headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS };
    // A proxy cannot reach this machine's loopback, and must not be shown the key for nothing.
    const isLocal = LOOPBACK_HOSTS.includes(target.endpoint.hostname);
    this.dispatcher = isLocal ? new Agent(options) : new EnvHttpProxyAgent({ ...options, ...proxyOptions() });
    this.headers = {
      authorization: `Bearer ${target.key}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    };
  }

  /** Waits for a hub that is down or stopping, as long as sending again cannot run anything twice. */
  async send(delivery: Delivery): Promise<HttpResponse> {
    const deadline = Date.now() + this.target.waitMs;
    for (let tries = 1; ; tries++) {
      if (delivery.cancelled?.aborted) throw new Abandoned("The request was cancelled.");
      const outcome = await this.attempt(delivery);
      if (typeof outcome !== "string") return outcome;
      if (Date.now() >= deadline) {
        throw new ConnectionError(
          `The hub at ${this.target.endpoint.origin} cannot be reached (${outcome}). Start it, or check --url.`,
        );
      }
      if (!(await this.pause(tries))) throw new Abandoned("The client has left.");
    }
  }

  /** The time between two tries. Gives false if the client has left, so that there is to be no other. */
  async pause(tries: number): Promise<boolean> {
    await sleep(Math.min(tries * FIRST_PAUSE_MS, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2));
    return !this.isClosed;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.dispatcher.destroy();
  }

  /** Gives the response, or the reason to try again. */
  private async attempt({ body, headers, isRepeatable, cancelled }: Delivery): Promise<HttpResponse | string> {
    const { origin, pathname } = this.target.endpoint;
    try {
      const response = await this.dispatcher.request({
        origin,
        path: pathname,
        method: body ? "POST" : "GET",
        headers: { ...this.headers, ...headers },
        body: body && Buffer.from(body, RAW_ENCODING),
        signal: cancelled,
      });
      const isRefused = NOT_RUN_HEADER in response.headers;
      if (!isRefused && !(isRepeatable && GATEWAY_STATUSES.includes(response.statusCode))) return response;
      await response.body.dump();
      return isRefused ? "it is not taking calls" : `HTTP ${response.statusCode}`;
    } catch (error) {
      if (isCertificateError(error)) {
        throw new ConnectionError(`The hub at ${origin} is not trusted (${messageOf(error)}). ${PRIVATE_CA_MEND}`);
      }
      if (isRepeatable || NEVER_CONNECTED.includes(codeOf(error) ?? "")) return messageOf(error) || `${codeOf(error)}`;
      throw cutOff(error);
    }
  }
}

export function cutOff(cause: unknown): ConnectionError {
  return new ConnectionError(`The connection to the hub broke (${messageOf(cause)}). The call may have run.`);
}
