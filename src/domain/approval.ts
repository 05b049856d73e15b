import * as z from "zod";
import { Id, Time } from "./schema.ts";

/** What any role may know of an approval. */
export const ApprovalSummary = z.object({
  id: Id,
  /** A tool call that has not been sent, or a permission that a running call asks for. */
  kind: z.enum(["call", "permission"]),
  agentId: Id,
  keyId: Id.nullable(),
  serverId: Id.nullable(),
  createTime: Time,
  expireTime: Time,
});

export const ApprovalView = ApprovalSummary.extend({
  /** The tool's name, or what the permission is for. */
  title: z.string(),
  /** The call's arguments, or the details of the permission. */
  arguments: z.unknown(),
  /** The same as JSON text. Show this one: parsing JSON can round a large number. */
  argumentsJson: z.string(),
});

/** `withdrawn`: the caller left or lost the right to the call, or the hub is stopping. */
export const ApprovalState = z.enum(["pending", "approved", "denied", "expired", "withdrawn"]);
export const ApprovalDecision = z.strictObject({ approve: z.boolean() });
export const DecidedApproval = ApprovalSummary.extend({ state: ApprovalState, decidedBy: z.string() });

export type ApprovalSummary = z.infer<typeof ApprovalSummary>;
export type ApprovalView = z.infer<typeof ApprovalView>;
export type ApprovalState = z.infer<typeof ApprovalState>;
export type DecidedApproval = z.infer<typeof DecidedApproval>;
