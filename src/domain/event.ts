import * as z from "zod";
import { ApprovalState, ApprovalSummary } from "./approval.ts";
import { CallView } from "./call-log.ts";
import { Id } from "./schema.ts";
import { ServerLogEntry, ServerView } from "./server.ts";

/** The data of one server-sent event of `/events`. The event's name is its `type`. */
export const HubEvent = z.discriminatedUnion("type", [
  /** The first. Nothing is replayed, so read the present state after it. */
  z.object({ type: z.literal("ready") }),
  /** A server was added, or its settings, status or tools changed. Null: it was deleted. */
  z.object({ type: z.literal("server"), serverId: Id, server: ServerView.nullable() }),
  /** An agent was made, changed, bound or deleted. */
  z.object({ type: z.literal("agent"), agentId: Id }),
  /** Calls that have ended, oldest first. `skipped` counts those after them that there was no room for. */
  z.object({ type: z.literal("calls"), calls: z.array(CallView), skipped: z.int() }),
  z.object({
    type: z.literal("approval"),
    approval: ApprovalSummary,
    state: ApprovalState,
    decidedBy: z.string().nullable(),
  }),
  /** A server's tool definitions changed, or some were accepted. */
  z.object({ type: z.literal("tools"), serverId: Id }),
  /** Only for the server that `?logs=` names. */
  z.object({ type: z.literal("log"), serverId: Id, entries: z.array(ServerLogEntry) }),
]);

export const EventQuery = z.strictObject({ logs: Id.optional() });

export type HubEvent = z.infer<typeof HubEvent>;
