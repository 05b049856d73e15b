import * as z from "zod";
import { PageSize } from "./paging.ts";
import { Id, Time } from "./schema.ts";

export const CallOutcome = z.enum([
  "ok",
  /** The server asked for input, and the client repeats the call with it. */
  "input_required",
  /** The tool ran and answered with `isError`. */
  "tool_error",
  /** The server answered with a JSON-RPC error. */
  "server_error",
  /** The server could not be reached, timed out or went away. */
  "failed",
  "cancelled",
  "unknown_tool",
  "invalid",
  "rate_limited",
  /** It needed approval and did not get it. */
  "denied",
]);
const CallInterface = z.enum(["mcp", "rest", "chat"]);

export const CallView = z.object({
  id: Id,
  /** When the call ended. */
  time: Time,
  agentId: Id,
  /** Null when an admin called on the agent's behalf. */
  keyId: Id.nullable(),
  /** Null for a built-in tool, and for one that the agent does not have. */
  serverId: Id.nullable(),
  /** The name that the agent called. */
  tool: z.string(),
  interface: CallInterface,
  viaCallTool: z.boolean(),
  outcome: CallOutcome,
  /** Without the wait for approval. */
  durationMs: z.number(),
  requestBytes: z.int(),
  responseBytes: z.int(),
  /** The name of the token that approved or denied it. */
  decidedBy: z.string().nullable(),
  hasPayload: z.boolean(),
});

/** JSON text, cleared of secrets. One that was cut is no longer valid JSON. */
const PayloadText = z.object({ text: z.string(), isCut: z.boolean() });
export const CallPayload = z.object({ arguments: PayloadText, result: PayloadText });
/** Of `GET /calls/{id}`. */
export const CallDetails = CallView.extend({ payload: CallPayload.nullable() });

const QueryTime = z.iso.datetime({ offset: true, error: "must be a time such as 2030-01-31T12:00:00Z" });
const period = { from: QueryTime.optional(), to: QueryTime.optional() };

export const CallFilter = z
  .strictObject({
    agentId: Id,
    keyId: Id,
    serverId: Id,
    tool: z.string(),
    interface: CallInterface,
    outcome: CallOutcome,
  })
  .partial();
export const CallQuery = CallFilter.extend({
  ...period,
  limit: PageSize,
  cursor: z
    .string()
    .regex(/^\d{1,14}-\d+$/, "must be the nextCursor of the page before")
    .optional(),
});
/** Of `GET /calls`. */
export const CallPage = z.object({
  /** Newest first. */
  calls: z.array(CallView),
  nextCursor: z.string().nullable(),
  /** Calls that ran but are not in the log, because the store was down or could not keep up. */
  lostCalls: z.int(),
});

export const CallTally = z.object({
  calls: z.int(),
  /** Every outcome but `ok` and `input_required`. */
  errors: z.int(),
  outcomes: z.partialRecord(CallOutcome, z.int()),
  requestBytes: z.int(),
  responseBytes: z.int(),
  /** Of the calls that were sent on; null if there were none. */
  latencyMs: z
    .object({ mean: z.number(), p50: z.number(), p95: z.number(), p99: z.number(), max: z.number() })
    .nullable(),
});
export const CallTotalsQuery = z.strictObject({ agentId: Id.optional(), ...period });
/** Of `GET /calls/totals`. */
export const CallTotals = z.object({
  /** The period asked for, by default the last day, widened to whole hours. */
  from: Time,
  to: Time,
  total: CallTally,
  /** The busiest first. Null stands for all names that the agent did not have. */
  byTool: z.array(CallTally.extend({ tool: z.string().nullable() })),
  byAgent: z.array(CallTally.extend({ agentId: Id })),
  /** The hours that had calls, oldest first. */
  byTime: z.array(CallTally.extend({ time: Time })),
});

export type CallOutcome = z.infer<typeof CallOutcome>;
export type CallInterface = z.infer<typeof CallInterface>;
export type CallView = z.infer<typeof CallView>;
export type CallPayload = z.infer<typeof CallPayload>;
export type CallDetails = z.infer<typeof CallDetails>;
export type CallFilter = z.infer<typeof CallFilter>;
export type CallQuery = z.infer<typeof CallQuery>;
export type CallPage = z.infer<typeof CallPage>;
export type CallTally = z.infer<typeof CallTally>;
export type CallTotalsQuery = z.infer<typeof CallTotalsQuery>;
export type CallTotals = z.infer<typeof CallTotals>;

export function isFailure(outcome: CallOutcome): boolean {
  return outcome !== "ok" && outcome !== "input_required";
}
