import { realpathSync } from "node:fs";
import { type ClientView, KEY_PLACEHOLDER } from "../domain/client-import.ts";
import type { HubAccess } from "./client.ts";
import { CLIENTS } from "./clients.ts";
import { hubConfig } from "./hub-entry.ts";
import { Machine } from "./machine.ts";

/** How this process was started. An app that is opened from the desktop has no shell's PATH to find it by. */
export function ownProgram(): HubAccess["program"] {
  return [process.execPath, realpathSync(process.argv[1] ?? "")];
}

/** Each client, with the config that connects it to the hub at `url`. */
export function clientViews(url: string): ClientView[] {
  const hub = { url, key: KEY_PLACEHOLDER, program: ownProgram() };
  const anyUser = new Machine(process.platform, process.platform === "win32" ? "%USERPROFILE%" : "~", {});
  return CLIENTS.map((client) => ({
    id: client.id,
    name: client.name,
    configFile: client.userFiles(anyUser)[0],
    syntax: client.syntax ?? "json",
    config: hubConfig(client, hub),
    keyPlaceholder: KEY_PLACEHOLDER,
  }));
}
