import * as z from "zod";
import { changesTo, clearable, Description, Id, Name, Time, wholeNumber } from "./schema.ts";

export const agentFields = {
  name: Name,
  description: clearable(Description),
  enabled: z.boolean(),
  toolMode: z.enum(["all", "search"]),
  rateLimitPerMinute: clearable(wholeNumber(1, 100_000_000)),
  logPayloads: z.boolean(),
  providerId: clearable(Id),
  modelName: clearable(z.string().trim().max(256)),
  systemPrompt: clearable(z.string().max(1_000_000)),
  maxIterations: wholeNumber(1, 200),
};

export const AgentView = z.object({ id: Id, ...agentFields, createTime: Time, updateTime: Time });
export const AgentChanges = changesTo(agentFields, AgentView);

const keyFields = {
  name: clearable(Name),
  expiresAt: clearable(
    z.iso
      .datetime({ offset: true, error: "must be a time such as 2030-01-31T12:00:00Z" })
      .refine((time) => !(Date.parse(time) <= Date.now()), "must be in the future")
      .transform((time) => new Date(time).toISOString()),
  ),
};

export const KeyView = z.object({
  id: Id,
  name: z.string().nullable(),
  expiresAt: Time.nullable(),
  lastUsedAt: Time.nullable(),
  createTime: Time,
});
export const NewKeyView = KeyView.extend({ key: z.string() });
export const KeyRequest = changesTo(keyFields, KeyView);

export type AgentView = z.infer<typeof AgentView>;
export type AgentChanges = z.infer<typeof AgentChanges>;
export type AgentSettings = Required<AgentChanges>;
export type KeyView = z.infer<typeof KeyView>;
export type NewKeyView = z.infer<typeof NewKeyView>;
export type KeyRequest = z.infer<typeof KeyRequest>;

export const DEFAULT_AGENT_SETTINGS: AgentSettings = {
  name: "",
  description: null,
  enabled: true,
  toolMode: "all",
  rateLimitPerMinute: null,
  logPayloads: false,
  providerId: null,
  modelName: null,
  systemPrompt: null,
  maxIterations: 20,
};
