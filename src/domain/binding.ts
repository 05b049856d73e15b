import * as z from "zod";
import { Id } from "./schema.ts";

export const EVERYTHING = "*";

export const BindingStatus = z.enum(["connected", "stale", "unavailable", "orphan"]);

const BindingOptions = z.object({ enabled: z.boolean(), returnDirect: z.boolean(), approval: z.boolean() }).partial();

export const BindingView = z.object({
  toolName: z.string(),
  serverId: Id.nullable(),
  status: BindingStatus,
  ...BindingOptions.shape,
});

export const BindingRequests = z.array(
  z.preprocess(
    (binding) => (typeof binding === "string" ? { toolName: binding } : binding),
    z.strictObject({
      toolName: z.string().min(1),
      serverId: Id.nullish(),
      status: z.unknown().optional(),
      ...BindingOptions.shape,
    }),
  ),
);

export const AvailableTool = z.object({
  name: z.string(),
  rawName: z.string(),
  source: z.enum(["builtin", "mcp", "acp"]),
  serverId: Id.nullable(),
  description: z.string(),
  /** The size of its definition, from which its cost in tokens can be told. */
  definitionBytes: z.int(),
  status: BindingStatus,
});

export type BindingStatus = z.infer<typeof BindingStatus>;
export type BindingOptions = z.infer<typeof BindingOptions>;
export type BindingView = z.infer<typeof BindingView>;
export type BindingRequest = z.infer<typeof BindingRequests>[number];
export type AvailableTool = z.infer<typeof AvailableTool>;

/** A binding as it is stored: by server id and the server's own tool name, so that it survives renames. */
export interface Binding {
  /** Null for a built-in tool, and for everything. */
  serverId: string | null;
  /** Null for all tools. */
  rawName: string | null;
  /** Stands in for an adapted name that was bound before its server had listed any tools. */
  rawNameHash?: string;
  options: BindingOptions;
}

/** Whether dropping the binding could give an agent more than it has. */
export function isRestriction({ enabled, approval }: BindingOptions): boolean {
  return enabled === false || approval === true;
}
