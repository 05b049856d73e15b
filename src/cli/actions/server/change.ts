import type { ServerView } from "../../../domain/server.ts";
import { CliError, ExitCode } from "../../cli-error.ts";
import { findEnabledServer, findServer } from "../../rest/find.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { offerToStop } from "../../terminal/ask.ts";
import { bold, dim, type JsonOption, note, print, report } from "../../terminal/output.ts";
import { withProgress } from "../../terminal/progress.ts";
import { quoted } from "../../terminal/words.ts";
import { requireChanges } from "../changes.ts";
import { printOutcome } from "./describe.ts";
import { requestFor, type ServerOptions } from "./settings.ts";
import { isDown } from "./state.ts";

type Options = JsonOption & { force?: boolean };

export async function addServer(
  hub: HubClient,
  name: string,
  words: string[],
  { json, disabled, ...options }: ServerOptions & JsonOption & { disabled?: boolean },
): Promise<void> {
  const body = { name, enabled: !disabled, ...(await requestFor({ words, options, folder: folderFor(hub) })) };
  const server = await connecting(name, hub.post("/mcp/servers", { body }));
  conclude("Added", server, { json });
  if (json) return;
  if (server.cwd) note(dim(`It runs in ${server.cwd}`));
  if (server.lastStatus === "error") note(`It is saved, and the hub keeps trying. "toolyard server edit" changes it.`);
}

export async function editServer(
  hub: HubClient,
  name: string,
  words: string[],
  { json, force, ...options }: ServerOptions & Options,
): Promise<void> {
  const stored = await findServer(hub, name);
  const body = requireChanges(await requestFor({ words, options, folder: folderFor(hub) }, stored));
  const server = await connecting(stored.name, hub.put(`/mcp/servers/${stored.id}`, { body, query: { force } }));
  conclude("Changed", server, { json });
  if (!json && server.cwd && server.cwd !== stored.cwd) note(dim(`It now runs in ${server.cwd}`));
}

export async function removeServer(hub: HubClient, name: string, options: Options & { yes?: boolean }): Promise<void> {
  const server = await findServer(hub, name);
  if (server.builtin) {
    throw new CliError(`It is built in. Switch it off with: toolyard server disable ${quoted(server.name)}`);
  }
  await offerToStop(`Delete the server "${server.name}" and its secrets?`, options);
  await withProgress(`Stopping ${server.name}`, hub.delete(`/mcp/servers/${server.id}`));
  report(options, null, () => print("Removed ", bold(server.name), "."));
}

export async function enableServer(hub: HubClient, name: string, options: Options): Promise<void> {
  conclude("Enabled", await connecting(name, toggle(hub, name, true)), options);
}

export async function disableServer(hub: HubClient, name: string, options: Options): Promise<void> {
  const server = await withProgress(`Stopping ${name}`, toggle(hub, name, false));
  report(options, server, () => print("Disabled ", bold(server.name), "."));
}

export async function restartServer(hub: HubClient, name: string, options: Options): Promise<void> {
  const { id, lastConnectedTime } = await findEnabledServer(hub, name);
  const server = await connecting(name, hub.post(`/mcp/servers/${id}/refresh`, { query: { force: options.force } }));
  const isNew = server.lastConnectedTime !== lastConnectedTime;
  conclude(isNew ? "Restarted" : "Could not restart", server, options);
  if (!isNew) process.exitCode = ExitCode.failed;
}

async function toggle(hub: HubClient, name: string, enabled: boolean): Promise<ServerView> {
  const { id } = await findServer(hub, name);
  return hub.put(`/mcp/servers/${id}/toggle`, { query: { enabled } });
}

function connecting(name: string, request: Promise<ServerView>): Promise<ServerView> {
  return withProgress(`Connecting to ${name}`, request);
}

/** A server that only awaits its sign-in has not failed: that is the next step. */
function conclude(done: string, server: ServerView, options: JsonOption): void {
  report(options, server, () => printOutcome(done, server));
  if (isDown(server) && server.lastStatus !== "needs_auth") process.exitCode = ExitCode.failed;
}

function folderFor(hub: HubClient): string | undefined {
  return hub.address.isLocal ? process.cwd() : undefined;
}
