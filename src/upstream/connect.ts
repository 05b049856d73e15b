import { messageOf } from "../domain/errors.ts";
import type { ServerSettings } from "../domain/server.ts";
import type { Catalog } from "../protocol/catalog.ts";
import { RpcError } from "../protocol/rpc-error.ts";
import { type ConnectOptions, connectOnce } from "./connect-once.ts";
import type { Connection } from "./connection.ts";
import { ConnectionError, NoGreeting, Rejected, Superseded, Timeout } from "./connection-error.ts";
import { diagnoses, downloadsOnFirstRun } from "./diagnoses.ts";
import type { ServerContext } from "./server-context.ts";

const OTHER_TRANSPORT_TIMEOUT_SECONDS = 3;
/** The part of the connect timeout that the shorter of a silent process's two starts gets. */
const SHORT_START = 1 / 3;

/**
 * Makes a connection, or throws a `ConnectionError` with the diagnosis, or `Superseded` if `signal` aborts.
 * Whatever a failed attempt started is gone by the time that it throws.
 */
export async function connect(
  settings: ServerSettings,
  context: ServerContext,
  options: ConnectOptions,
): Promise<Connection> {
  try {
    return await connectInItsEra(settings, context, options);
  } catch (error) {
    const cause = error instanceof RpcError ? diagnoses.handshakeRefused(error.message) : messageOf(error);
    // A streamable HTTP server may give an SSE client a stream, on which the endpoint never comes.
    const mayBeOther = error instanceof Rejected || (error instanceof Timeout && settings.transport === "sse");
    const other = mayBeOther ? await workingTransport(settings, context, options.signal) : undefined;
    if (options.signal.aborted) throw new Superseded();
    throw new ConnectionError(context.log.clean(other ? diagnoses.otherTransport(other) : cause), { cause: error });
  }
}

/** Like `connect`, and reads what the server offers into the connection's catalog. */
export function connectAndList(
  settings: ServerSettings,
  context: ServerContext,
  options: ConnectOptions,
  previous?: Catalog,
): Promise<Connection> {
  const prepare = ({ catalog }: Connection): Promise<Catalog> =>
    catalog.load(previous, settings.connectTimeoutSeconds * 1000);
  return connect(settings, context, { ...options, prepare });
}

/**
 * Some old servers hang for good on the probe for their era, which looks no different from a slow start. So a process
 * that stays silent is started again, with the old greeting. One of the two starts has the whole timeout, so that a slow
 * server still connects: the first, if stopping that could spoil a download.
 */
async function connectInItsEra(
  settings: ServerSettings,
  context: ServerContext,
  options: ConnectOptions,
): Promise<Connection> {
  const asLegacy: ConnectOptions = { ...options, knownEra: "legacy" };
  if (settings.transport === "sse" || context.speaksAcp) return connectOnce(settings, context, asLegacy);
  if (settings.transport !== "stdio" || options.knownEra) return connectOnce(settings, context, options);

  const [firstShare, secondShare] = downloadsOnFirstRun(settings.command) ? [1, SHORT_START] : [SHORT_START, 1];
  try {
    return await connectOnce(settings, context, options, firstShare);
  } catch (error) {
    if (!(error instanceof NoGreeting)) throw error;
    context.log.note("No answer after server/discover. Starting the server again, as one from before 2026.");
    return connectOnce(settings, context, asLegacy, secondShare);
  }
}

/** The other HTTP transport, if the server answers on that. */
async function workingTransport(
  settings: ServerSettings,
  context: ServerContext,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (settings.transport === "stdio") return undefined;
  const transport = settings.transport === "sse" ? "streamable_http" : "sse";
  const other = { ...settings, transport, connectTimeoutSeconds: OTHER_TRANSPORT_TIMEOUT_SECONDS } as const;
  const connection = await connectInItsEra(other, context, { knownEra: undefined, signal }).catch(() => undefined);
  await connection?.close();
  return connection && transport;
}
