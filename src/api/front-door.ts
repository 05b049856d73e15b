import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, Server as NetServer } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { codeOf, Fault, messageOf, StartupError } from "../domain/errors.ts";
import { within } from "../domain/within.ts";
import type { Endpoint } from "../gateway/endpoint.ts";
import { HostGuard } from "../gateway/host-guard.ts";
import type { Api } from "./api.ts";

/** Longer than load balancers and clients keep an idle socket, so that it is never the hub that closes one in use. */
const KEEP_ALIVE_MS = 75_000;
const LAST_BYTES_MS = 1000;
const SWEEP_MS = 50;
const SHORT_TURN_MS = 0.05;
const MCP_PATH = /^\/mcp\/?(?:\?|$)/;

export interface Address {
  host: string;
  port: number;
  publicUrl: string | undefined;
}

/** The listening socket. `/mcp` goes straight to the endpoint, because a web framework would double the cost of a call. */
export class FrontDoor {
  /** The public URL, with no slash at its end. It is known once the hub listens. */
  url = "";
  /** The address at which this machine reaches it. */
  localUrl = "";
  private readonly server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  private readonly guard: HostGuard;
  private isDraining = false;
  private lastConnectionClosed: Promise<unknown> | undefined;

  constructor(
    private readonly address: Address,
    /** Throws a `Fault` while what the hub knows may be out of date. */
    private readonly checkFresh: () => void,
  ) {
    this.guard = new HostGuard(new URL(address.publicUrl ?? `http://${inUrl(address.host)}`));
  }

  readonly admit = (request: IncomingMessage): void => {
    this.guard.check(request);
    this.checkFresh();
  };

  readonly checkReady = (): void => {
    if (this.isDraining) throw new Fault(503, "The hub is stopping.");
    this.checkFresh();
  };

  async listen(endpoint: Endpoint, api: Api): Promise<void> {
    const { host, port, publicUrl } = this.address;
    const serveApi = getRequestListener(api.fetch);
    this.server.on("request", (request: IncomingMessage, response: ServerResponse) => {
      if (this.isDraining) response.shouldKeepAlive = false;
      void (MCP_PATH.test(request.url ?? "")
        ? endpoint.handle(request, response, this.admit)
        : serveApi(request, response));
    });
    await once(this.server.listen({ host, port, backlog: 4096 }), "listening").catch((error) => {
      const cause = codeOf(error) === "EADDRINUSE" ? "the port is in use" : messageOf(error);
      throw new StartupError(`Cannot listen on ${host}, port ${port}: ${cause}. Choose another --port or --host.`);
    });
    const reachable = { "0.0.0.0": "127.0.0.1", "::": "::1" }[host] ?? host;
    this.localUrl = `http://${inUrl(reachable)}:${(this.server.address() as AddressInfo).port}`;
    this.url = publicUrl?.replace(/\/+$/, "") ?? this.localUrl;
  }

  /** Says that the hub is not ready. Requests are still served: a call in flight may need its client's answer. */
  beginDraining(): void {
    this.isDraining = true;
  }

  /**
   * Takes no more connections. Those that the system has taken and the hub has not would be reset, perhaps with a
   * request in them, so it waits for a turn of the event loop that brings none, and is too short for one to have come.
   */
  async stopListening(): Promise<void> {
    let quietSince = 0;
    this.server.on("connection", () => {
      quietSince = 0;
    });
    const deadline = Date.now() + LAST_BYTES_MS;
    await nextTurn();
    while (Date.now() < deadline && performance.now() - quietSince > SHORT_TURN_MS) {
      quietSince = performance.now();
      await nextTurn();
    }
    // The HTTP server's own `close` would also cut connections whose request is still on its way.
    NetServer.prototype.close.call(this.server);
  }

  /** Stops listening at once, and resolves when every request has been answered and its connection closed. */
  emptied(): Promise<unknown> {
    if (this.lastConnectionClosed) return this.lastConnectionClosed;
    const sweep = setInterval(() => this.server.closeIdleConnections(), SWEEP_MS);
    this.lastConnectionClosed = new Promise((closed) => this.server.close(closed)).finally(() => clearInterval(sweep));
    return this.lastConnectionClosed;
  }

  async close(): Promise<void> {
    await within(LAST_BYTES_MS, this.emptied());
    this.server.closeAllConnections();
  }
}

function inUrl(host: string): string {
  return host.includes(":") ? `[${host}]` : host;
}
