import * as z from "zod";
import { Fault } from "../domain/errors.ts";
import { encode, type RawJson } from "../protocol/raw-json.ts";
import { builtinTool } from "./builtins.ts";

export const CURRENT_TIME = builtinTool({
  name: "current_time",
  description: "Get the current date and time, in any time zone.",
  input: z.object({
    timezone: z.string().optional().describe("An IANA time zone, such as Europe/Paris. Default: the hub's own."),
  }),
  isReadOnly: true,
  run: ({ timezone }) => tellTime(timezone || undefined),
});

function tellTime(timeZone: string | undefined): RawJson {
  const format = clockIn(timeZone);
  const now = Object.fromEntries(format.formatToParts(new Date()).map(({ type, value }) => [type, value]));
  const offset = now.timeZoneName?.slice("GMT".length) || "+00:00";
  const time = `${now.year}-${now.month}-${now.day}T${now.hour}:${now.minute}:${now.second}${offset}`;
  return encode({ time, weekday: now.weekday, timezone: timeZone ?? format.resolvedOptions().timeZone });
}

function clockIn(timeZone: string | undefined): Intl.DateTimeFormat {
  const date = { weekday: "long", year: "numeric", month: "2-digit", day: "2-digit" } as const;
  const time = { hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" } as const;
  try {
    return new Intl.DateTimeFormat("en-US", { ...date, ...time, timeZone, timeZoneName: "longOffset" });
  } catch {
    throw new Fault(400, "timezone: unknown; give an IANA name such as Europe/Paris.");
  }
}
