import { lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import type { FetchLike } from "@modelcontextprotocol/client";
import { EnvHttpProxyAgent, fetch } from "undici";
import { MIB } from "../../domain/limits.ts";
import { isHttpUrl } from "../../domain/server.ts";
import { diagnoseNetwork } from "../diagnoses.ts";
import { proxyOptions } from "../http/proxies.ts";
import type { HttpTarget } from "../target.ts";
import { mayPointAt } from "./address-guard.ts";
import { problems } from "./problems.ts";

const TIMEOUT_MS = 10_000;
const MAX_BYTES = MIB;

/** The SDK takes any other kind of error to mean that a document does not exist, and goes on without it. */
class FetchFailed extends TypeError {}

/**
 * A `fetch` for addresses that `server` has named. All its requests together have ten seconds. It follows no
 * redirect: the SDK does, within an origin, and so each step is checked.
 */
export function guardedFetch(server: HttpTarget, stopped: AbortSignal): FetchLike {
  const deadline = Date.now() + TIMEOUT_MS;
  return async (address, init) => {
    if (!isHttpUrl(String(address))) throw new FetchFailed(problems.notHttp());
    const url = new URL(address);
    const isOwn = url.origin === server.url.origin;
    if (!isOwn && !mayPointAt(server.url, url.hostname)) throw new FetchFailed(problems.localAddress(url.host));

    const connect = isOwn ? undefined : { lookup: guardedLookup(server.url, url) };
    const dispatcher = new EnvHttpProxyAgent({ ...proxyOptions(), connect });
    const timeout = AbortSignal.timeout(Math.max(0, deadline - Date.now()));
    try {
      const response = await fetch(url, {
        method: init?.method,
        headers: { ...(isOwn && server.headers), ...Object.fromEntries(new Headers(init?.headers)) },
        body: init?.body?.toString(),
        redirect: "manual",
        signal: AbortSignal.any([timeout, stopped]),
        dispatcher,
      });
      const body = response.body && (await readBounded(response.body, url));
      return new Response(body, { status: response.status, headers: [...response.headers] });
    } catch (error) {
      const cause = (error as Error).cause ?? error;
      if (cause instanceof FetchFailed) throw cause;
      throw new FetchFailed(timeout.aborted ? problems.tooSlow(url.host) : diagnoseNetwork(cause, url.host));
    } finally {
      await dispatcher.destroy();
    }
  };
}

/** Checks the very addresses that the socket will use, so that a name cannot change its answer in between. */
function guardedLookup(server: URL, url: URL): LookupFunction {
  return (hostname, options, done) =>
    lookup(hostname, options, (error, found, family) => {
      // Any other name is the proxy's, which the admin chose.
      if (error || hostname !== url.hostname) return done(error, found, family);
      const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
      const isAllowed = addresses.every((address) => mayPointAt(server, address));
      done(isAllowed ? null : new FetchFailed(problems.localAddress(url.host)), found, family);
    });
}

async function readBounded(body: AsyncIterable<Uint8Array>, url: URL): Promise<string> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body) {
    length += chunk.length;
    if (length > MAX_BYTES) throw new FetchFailed(problems.tooLarge(url.host));
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
