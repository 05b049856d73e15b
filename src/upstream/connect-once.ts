import type { ServerSettings } from "../domain/server.ts";
import type { Era } from "../protocol/revisions.ts";
import { Channel } from "./channel.ts";
import { Connection } from "./connection.ts";
import { NoGreeting, Superseded, Timeout } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import { type Attempt, shakeHands } from "./handshake.ts";
import { Relay } from "./relay.ts";
import type { ServerContext } from "./server-context.ts";
import { transportFor } from "./transports.ts";

export interface ConnectOptions {
  knownEra: Era | undefined;
  signal: AbortSignal;
  /** The rest of the set-up, which shares the connect timeout. */
  prepare?(connection: Connection): Promise<unknown>;
}

/**
 * One try, within the connect timeout, of which the handshake may use `greetingShare`.
 * Whatever it started is gone by the time that it throws.
 */
export async function connectOnce(
  settings: ServerSettings,
  context: ServerContext,
  { knownEra, signal, prepare }: ConnectOptions,
  greetingShare = 1,
): Promise<Connection> {
  const { connectTimeoutSeconds, forwardRoots } = settings;
  let current: Channel | Connection | undefined;
  let interruption: Error | undefined;
  const interrupt = (error: Error): void => {
    interruption ??= error;
    void current?.close();
  };
  const abandon = (): void => interrupt(new Superseded());
  const timeoutMs = connectTimeoutSeconds * 1000;
  const tooSlow = diagnoses.connectTimeout(connectTimeoutSeconds, settings.command);
  const greetingTimer = setTimeout(() => interrupt(new NoGreeting(tooSlow)), timeoutMs * greetingShare);
  const timer = setTimeout(() => interrupt(new Timeout(tooSlow)), timeoutMs);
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
    const greeted = await shakeHands({ start, knownEra, forwardRoots, timeoutMs }).finally(() =>
      clearTimeout(greetingTimer),
    );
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
