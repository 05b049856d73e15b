import type { HubEvent } from "../../../domain/event.ts";
import type { ServerLogEntry, ServerView } from "../../../domain/server.ts";
import { CliError, ExitCode } from "../../cli-error.ts";
import { inFlags } from "../../commands/in-flags.ts";
import { hubEvents } from "../../rest/events.ts";
import { findEnabledServer, findServer } from "../../rest/find.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { tryBrowser } from "../../terminal/browser.ts";
import { bold, type JsonOption, note, print, report } from "../../terminal/output.ts";
import { withProgress } from "../../terminal/progress.ts";
import { printOutcome } from "./describe.ts";

const SIGN_IN_MINUTES = 10;

export async function logIn(hub: HubClient, name: string, options: JsonOption & { browser: boolean }): Promise<void> {
  const before = await findEnabledServer(hub, name);
  const start = hub.post<{ url: string }>(`/mcp/servers/${before.id}/oauth/start`);
  const { url } = await withProgress(`Asking ${before.name} where to sign in`, start);

  const signal = AbortSignal.timeout(SIGN_IN_MINUTES * 60_000);
  const events = hubEvents(hub, { query: { logs: before.id }, signal });
  await events.next();
  note(`Sign in to ${before.name} at this address:\n\n${url}\n`);
  if (options.browser) await tryBrowser(url);
  const server = await withProgress("Waiting for the browser", outcomeOf(before, events)).catch((error) => {
    throw signal.aborted ? new CliError(`No sign-in came within ${SIGN_IN_MINUTES} minutes.`) : error;
  });
  const isConnected = server.lastStatus === "connected";
  report(options, server, () => printOutcome(isConnected ? "Signed in to" : "Could not connect to", server));
  if (!isConnected) process.exitCode = ExitCode.failed;
}

export async function logOut(hub: HubClient, name: string, options: JsonOption): Promise<void> {
  const { id } = await findServer(hub, name);
  const server = await withProgress("Signing out", hub.post<ServerView>(`/mcp/servers/${id}/oauth/sign-out`));
  report(options, server, () => print("Signed out of ", bold(server.name), "."));
}

/** The server once it has connected anew, or has failed in a new way. */
async function outcomeOf(before: ServerView, events: AsyncGenerator<HubEvent>): Promise<ServerView> {
  for await (const event of events) {
    if (event.type === "log") throwIfRefused(event.entries, before);
    if (event.type !== "server" || event.serverId !== before.id) continue;
    const { server } = event;
    if (!server?.enabled) break;
    if (server.lastStatus === "connected" && server.lastConnectedTime !== before.lastConnectedTime) return server;
    if (server.lastStatus === "error" && server.lastError !== before.lastError) return server;
  }
  throw new CliError("The server was disabled or removed during the sign-in.");
}

/** A sign-in that is cancelled or refused leaves the server as it was, so only its log tells. */
function throwIfRefused(entries: ServerLogEntry[], { lastError }: ServerView): void {
  const refusal = entries.find(
    ({ source, message }) => source === "hub" && message.startsWith("OAuth failed.") && message !== lastError,
  );
  if (refusal) throw new CliError(inFlags(refusal.message));
}
