import * as z from "zod";
import { Fault } from "../domain/errors.ts";
import { validated } from "../domain/schema.ts";
import { errorResult, textResult } from "../protocol/call.ts";
import { byList, type Catalog } from "../protocol/catalog.ts";
import { decode, encode, type Fields } from "../protocol/raw-json.ts";
import type { Source } from "./source.ts";

const CurrentTimeInput = z.object({
  timezone: z.string().optional().describe("An IANA time zone, such as Europe/Paris. Default: the hub's own."),
});

const currentTime = {
  name: "current_time",
  description: "Get the current date and time, in any time zone.",
  inputSchema: z.toJSONSchema(CurrentTimeInput, { io: "input" }),
  annotations: { readOnlyHint: true, openWorldHint: false },
};

export const BUILTIN_CATALOG: Catalog = {
  introduction: { era: "modern", capabilities: { tools: {} } },
  lists: byList((name) => (name === "tools" ? [encode(currentTime)] : [])),
};

export const BUILTIN_SOURCE: Source = {
  serverId: null,
  kind: "builtin",
  isOnline: true,
  async send({ params }) {
    try {
      return tellTime(validated(CurrentTimeInput, decode(params.get("arguments")) ?? {}).timezone || undefined);
    } catch (error) {
      if (error instanceof Fault) return errorResult(error.message);
      if (error instanceof RangeError) return errorResult("timezone: unknown; give an IANA name such as Europe/Paris.");
      throw error;
    }
  },
  note(text) {
    throw new Error(text);
  },
};

function tellTime(timeZone: string | undefined): Fields {
  const [year, two] = ["numeric", "2-digit"] as const;
  const clock = { year, month: two, day: two, hour: two, minute: two, second: two, hourCycle: "h23" } as const;
  const format = new Intl.DateTimeFormat("en-US", { ...clock, timeZone, weekday: "long", timeZoneName: "longOffset" });
  const now = Object.fromEntries(format.formatToParts(new Date()).map(({ type, value }) => [type, value]));
  const offset = now.timeZoneName?.slice("GMT".length) || "+00:00";
  const time = `${now.year}-${now.month}-${now.day}T${now.hour}:${now.minute}:${now.second}${offset}`;
  const answer = { time, weekday: now.weekday, timezone: timeZone ?? format.resolvedOptions().timeZone };
  return textResult(JSON.stringify(answer)).set("structuredContent", encode(answer));
}
