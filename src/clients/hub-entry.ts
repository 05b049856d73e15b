import { stringify } from "smol-toml";
import type { ServerSettings } from "../domain/server.ts";
import { type Client, type HubAccess, mainSection } from "./client.ts";
import { putAt, type Table } from "./document.ts";

const HUB_ENTRY_NAME = "toolyard";
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\]|0\.0\.0\.0)$/;
const TOOLYARD_PROGRAM = /(^|[\\/])toolyard(\.\w+|@[^\\/]+)?$/i;

export function hubEntryPath(client: Client, document: Table): string[] {
  return [...mainSection(client, document), HUB_ENTRY_NAME];
}

/** A config file that holds the hub's entry and nothing else. */
export function hubConfig(client: Client, hub: HubAccess): string {
  const document = putAt({}, hubEntryPath(client, {}), client.hubEntry(hub));
  return client.syntax === "toml" ? stringify(document) : `${JSON.stringify(document, null, 2)}\n`;
}

/** Whether an entry runs `toolyard connect`, or leads to one of the hub's addresses, perhaps through a bridge. */
export function pointsAtHub({ command, args, url }: ServerSettings, hubUrls: readonly string[]): boolean {
  const words = [command ?? "", ...args];
  if (words.some((word, at) => TOOLYARD_PROGRAM.test(word) && words[at + 1] === "connect")) return true;
  const endpoints = hubUrls.map((hubUrl) => comparable(`${hubUrl}/mcp`));
  return [url ?? "", ...args].some((text) => URL.canParse(text) && endpoints.includes(comparable(text)));
}

function comparable(address: string): string {
  const { hostname, port, pathname } = new URL(address);
  return `${hostname.replace(LOOPBACK, "localhost")}:${port}${pathname.replace(/\/$/, "")}`;
}
