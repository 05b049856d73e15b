import { asLogLevel, type LogLevel, reaches } from "../protocol/log-levels.ts";
import { writeNotification } from "../protocol/messages.ts";
import { decodeString, encode, type Fields, type RawJson } from "../protocol/raw-json.ts";
import type { Reply } from "./reply.ts";

export type Notify = (params: Fields) => void;

/**
 * Sends progress under the client's own token. A call may have several stages that each count from the start, such
 * as the rounds of a server's questions, so a stage's values are shifted to keep rising.
 */
export function progressTo(reply: Reply, token: RawJson): Notify {
  let last = Number.NEGATIVE_INFINITY;
  let shift = 0;
  return (params) => {
    const progress = Number(params.get("progress"));
    if (!Number.isFinite(progress)) return;
    if (progress + shift <= last) shift = last + 1 - progress;
    last = progress + shift;
    const total = Number(params.get("total"));
    if (shift !== 0) params.set("progress", encode(last));
    if (shift !== 0 && Number.isFinite(total)) params.set("total", encode(total + shift));
    reply.send(writeNotification("notifications/progress", params.set("progressToken", token)));
  };
}

/** The threshold is asked for each message, since a legacy client can change it during a call. */
export function logsTo(reply: Reply, threshold: () => LogLevel): Notify {
  return (params) => {
    const level = asLogLevel(decodeString(params.get("level")));
    if (level && reaches(level, threshold())) reply.send(writeNotification("notifications/message", params));
  };
}
