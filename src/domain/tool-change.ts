import * as z from "zod";
import { Id, Time } from "./schema.ts";

export const ToolDiff = z.object({
  /** The server's own name for it. */
  tool: z.string(),
  kind: z.enum(["added", "changed", "removed"]),
  /** The fields of the definition that differ, such as `description`, `inputSchema` and `annotations`. */
  fields: z.array(z.string()),
  /** Unified hunks over the definition as indented JSON. Each line starts with `@@`, `+`, `-` or a space. */
  diff: z.string(),
});

/** One listing that differed from the one before it. */
export const ToolChange = z.object({ id: Id, time: Time, tools: z.array(ToolDiff) });
/** Of `GET /mcp/servers/{id}/tools/changes`. */
export const ToolChangePage = z.object({ changes: z.array(ToolChange), nextCursor: z.string().nullable() });

/** Of `GET /mcp/servers/{id}/tools/pending`: the held tools, each against its accepted definition. */
export const PendingTools = z.object({ digest: z.string(), tools: z.array(ToolDiff) });
/** `GET /tools/pending` has one for each server that has any. */
export const HeldTools = z.object({ serverId: Id, tools: z.array(z.string()) });

export const AcceptRequest = z
  .strictObject({
    /** The `digest` of what was reviewed. If the server has changed its tools since, nothing is accepted. */
    digest: z.string(),
    /** Only these, by the server's own names. */
    tools: z.array(z.string()),
  })
  .partial();
export const AcceptedTools = z.object({ accepted: z.array(z.string()) });

export type ToolDiff = z.infer<typeof ToolDiff>;
export type ToolChange = z.infer<typeof ToolChange>;
export type ToolChangePage = z.infer<typeof ToolChangePage>;
export type PendingTools = z.infer<typeof PendingTools>;
export type HeldTools = z.infer<typeof HeldTools>;
export type AcceptRequest = z.infer<typeof AcceptRequest>;
export type AcceptedTools = z.infer<typeof AcceptedTools>;
