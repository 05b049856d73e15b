import type { ServerStatus, ServerView } from "../../../domain/server.ts";
import { dim, green, red, type Text, yellow } from "../../terminal/output.ts";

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
