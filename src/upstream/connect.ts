import { messageOf } from "../domain/errors.ts";
import type { ServerSettings } from "../domain/server.ts";
import type { Catalog } from "../protocol/catalog.ts";
import type { Era } from "../protocol/revisions.ts";
import { RpcError } from "../protocol/rpc-error.ts";
import { Channel } from "./channel.ts";
import { Connection } from "./connection.ts";
import { ConnectionError, Rejected, Superseded, Timeout } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import { type Attempt, shakeHands } from "./handshake.ts";
import { Relay } from "./relay.ts";
import type { ServerContext } from "./server-context.ts";
import { transportFor } from "./transports.ts";

const OTHER_TRANSPORT_TIMEOUT_SECONDS = 3;

export interface ConnectOptions {
  knownEra: Era | undefined;
  signal: AbortSignal;
  /** The rest of the set-up, which shares the connect timeout. */
  prepare?(connection: Connection): Promise<unknown>;
}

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
    return await attemptConnection(settings, context, options);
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

async function attemptConnection(
  settings: ServerSettings,
  context: ServerContext,
  { knownEra, signal, prepare }: ConnectOptions,
): Promise<Connection> {
  const { connectTimeoutSeconds, forwardRoots, transport } = settings;
  let current: { close(): Promise<void> } | undefined;
  let interruption: Error | undefined;
  const interrupt = (error: Error): void => {
    interruption ??= error;
    void current?.close();
  };
  const abandon = (): void => interrupt(new Superseded());
  const timer = setTimeout(
    () => interrupt(new Timeout(diagnoses.connectTimeout(connectTimeoutSeconds, settings.command))),
    connectTimeoutSeconds * 1000,
  );
  signal.addEventListener("abort", abandon);
  if (signal.aborted) abandon();

  const start = async (): Promise<Attempt> => {
    await current?.close();
    const openTransport = await transportFor(settings, context);
    if (interruption) throw interruption;
    const channel = new Channel(openTransport, context.log);
    current = channel;
    return { channel, relay: new Relay(channel, context.log, forwardRoots && settings.isolation === "per-agent") };
  };

  try {
    const era = transport === "sse" ? "legacy" : knownEra;
    const greeted = await shakeHands({ start, knownEra: era, forwardRoots, timeoutMs: connectTimeoutSeconds * 1000 });
    const connection = new Connection(greeted, settings, context.log);
    current = connection;
    await prepare?.(connection);
    if (connection.channel.fault) throw connection.channel.fault;
    return connection;
  } catch (error) {
    const cause = interruption ?? error;
    await current?.close();
    throw cause;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abandon);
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
  const connection = await attemptConnection(other, context, { knownEra: undefined, signal }).catch(() => undefined);
  await connection?.close();
  return connection && transport;
}
