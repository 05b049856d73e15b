import { resolve } from "node:path";
import { LOOPBACK_HOSTS } from "../../gateway/host-guard.ts";
import { ADMIN_TOKEN_FILE, DataFolder, defaultDataDir, HUB_URL_FILE } from "../../store/data-folder.ts";
import { wasHubKilled } from "../../store/running-hub.ts";
import { CliError, ExitCode, usageError } from "../cli-error.ts";
import { DEFAULT_HUB_URL, parseHttpUrl } from "../network.ts";

export interface HubAddress {
  /** With no slash at its end. */
  url: string;
  token: string | undefined;
  /** Whether the hub runs on this machine, so that a path means the same to both. */
  isLocal: boolean;
  dataDir: string;
}

/** An empty variable counts as unset. */
export function findHub(): HubAddress {
  const { env } = process;
  const folder = new DataFolder(resolve(env.TOOLYARD_DATA_DIR || defaultDataDir()));
  const statedUrl = env.TOOLYARD_URL?.trim();
  const wasKilled = wasHubKilled(folder);
  if (wasKilled && !statedUrl) {
    throw new CliError(
      `The hub of ${folder.path} is not running: it was killed, or it crashed. Start it again with: toolyard serve`,
      ExitCode.noHub,
    );
  }
  const ownUrl = wasKilled ? undefined : folder.read(HUB_URL_FILE);
  const own = parseUrl(ownUrl ?? DEFAULT_HUB_URL, folder.pathOf(HUB_URL_FILE));
  const asked = statedUrl ? parseUrl(statedUrl, "TOOLYARD_URL") : own;
  // The stored token goes only to the very address that its hub listens on: another port may be anyone's.
  const isOwn = ownUrl !== undefined && isSameSocket(asked, own);
  const url = isOwn ? own : asked;
  return {
    url: url.origin + url.pathname.replace(/(\/mcp|\/api\/v1)?\/*$/, ""),
    token: env.TOOLYARD_ADMIN_TOKEN?.trim() || (isOwn ? folder.read(ADMIN_TOKEN_FILE) : undefined),
    isLocal: isOwn || isLoopback(url),
    dataDir: folder.path,
  };
}

function parseUrl(text: string, source: string): URL {
  const url = parseHttpUrl(text);
  if (url) return url;
  throw usageError(`${source} must hold the hub's address, such as ${DEFAULT_HUB_URL}.`);
}

function isSameSocket(one: URL, other: URL): boolean {
  const isSameHost = one.hostname === other.hostname || (isLoopback(one) && isLoopback(other));
  return isSameHost && one.port === other.port && one.protocol === other.protocol;
}

function isLoopback({ hostname }: URL): boolean {
  return LOOPBACK_HOSTS.includes(hostname);
}
