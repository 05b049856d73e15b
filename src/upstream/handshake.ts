import { within } from "../domain/within.ts";
import type { Era } from "../protocol/revisions.ts";
import { RpcError } from "../protocol/rpc-error.ts";
import type { Channel } from "./channel.ts";
import { Exited, Rejected } from "./connection-error.ts";
import type { Dialect } from "./dialect.ts";
import { LegacyDialect } from "./legacy-dialect.ts";
import { ModernDialect } from "./modern-dialect.ts";
import type { Relay } from "./relay.ts";

/** How long `server/discover` has before `initialize` follows it, for the old servers that ignore it. */
const PROBE_HEAD_START_MS = 1000;
/** A silent server that was modern last time, or that HTTP obliges to answer, is more likely slow than old. */
const LONG_HEAD_START_MS = 5000;

export interface Attempt {
  channel: Channel;
  relay: Relay;
}

export interface Greeted extends Attempt {
  dialect: Dialect;
}

export interface HandshakeOptions {
  /** Starts a fresh transport, after closing the one before it. */
  start(): Promise<Attempt>;
  /** The era that the server spoke last time. */
  knownEra: Era | undefined;
  forwardRoots: boolean;
  timeoutMs: number;
}

/** Finds out which era a server speaks, preferring the modern one, and greets it in that. */
export async function shakeHands(options: HandshakeOptions): Promise<Greeted> {
  const attempt = await options.start();
  return options.knownEra === "legacy" ? greetAsLegacy(attempt, options) : probe(attempt, options);
}

async function greetAsLegacy(attempt: Attempt, options: HandshakeOptions): Promise<Greeted> {
  try {
    return await initialize(attempt);
  } catch (error) {
    if (!isRefusal(error) && !(error instanceof Exited)) throw error;
    // It may have become modern. If not, the first failure is the one that explains.
    const next = error instanceof Exited ? await options.start() : attempt;
    const discovery = discover(next, options).catch(() => undefined);
    return (await within(options.timeoutMs / 2, discovery)) ?? Promise.reject(error);
  }
}

async function probe(attempt: Attempt, options: HandshakeOptions): Promise<Greeted> {
  const discovery = discover(attempt, options).catch((error) => (isRefusal(error) ? undefined : Promise.reject(error)));
  const isLikelySlow = options.knownEra === "modern" || attempt.channel.transport.hasRequestStreams;
  const headStartMs = Math.min(options.timeoutMs / 2, isLikelySlow ? LONG_HEAD_START_MS : PROBE_HEAD_START_MS);
  try {
    return (await within(headStartMs, discovery)) ?? (await fallBack(attempt, discovery, options));
  } catch (error) {
    if (!(error instanceof Exited)) throw error;
    // Some old servers die of a method that they do not know.
    return initialize(await options.start());
  }
}

/** Sends `initialize`. A modern server that was only slow to start will still answer the probe, and first. */
async function fallBack(
  attempt: Attempt,
  discovery: Promise<Greeted | undefined>,
  options: HandshakeOptions,
): Promise<Greeted> {
  const lateDiscovery = discovery.catch(() => undefined);
  let legacy: Greeted;
  try {
    legacy = await initialize(attempt);
  } catch (error) {
    return (await within(PROBE_HEAD_START_MS, lateDiscovery)) ?? Promise.reject(error);
  }
  // If it speaks both eras, `initialize` has tied this transport to the old one.
  return (await within(0, lateDiscovery)) ? discover(await options.start(), options) : legacy;
}

async function initialize(attempt: Attempt): Promise<Greeted> {
  return { ...attempt, dialect: await LegacyDialect.initialize(attempt.channel, attempt.relay) };
}

async function discover(attempt: Attempt, { forwardRoots }: HandshakeOptions): Promise<Greeted> {
  return { ...attempt, dialect: await ModernDialect.discover(attempt.channel, forwardRoots) };
}

function isRefusal(error: unknown): boolean {
  return error instanceof RpcError || error instanceof Rejected;
}
