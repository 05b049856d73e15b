import type { ServerStatus, ServerView } from "../../../domain/server.ts";
import { dim, green, type print, red, type Text, yellow } from "../../terminal/output.ts";

const STATES: Record<ServerStatus, Text> = {
  connected: green("connected"),
  idle: green("idle"),
  connecting: yellow("connecting"),
  disconnected: yellow("disconnected"),
  needs_auth: yellow("needs sign-in"),
  error: red("failing"),
};

export function stateOf({ enabled, lastStatus }: ServerView): Text {
  return enabled ? STATES[lastStatus] : dim("disabled");
}

export function isDown({ enabled, lastStatus }: ServerView): boolean {
  return enabled && (lastStatus === "error" || lastStatus === "needs_auth" || lastStatus === "disconnected");
}

/** Names the servers that are down, if any are. */
export function sayWhichAreDown(servers: ServerView[], say: typeof print): void {
  const names = servers.filter(isDown).map(({ name }) => name);
  if (names.length > 0) say(yellow(`Not connected: ${names.join(", ")}.`), " Run: toolyard doctor");
}
