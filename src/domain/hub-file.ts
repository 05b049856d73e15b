import * as z from "zod";
import { agentFields } from "./agent.ts";
import { BindingView } from "./binding.ts";
import { providerFields } from "./provider.ts";
import { Name } from "./schema.ts";
import { ServerView, serverFields } from "./server.ts";

const { argsJson: args, envJson: env, headersJson: headers, ...plainServerFields } = serverFields;
const { providerId: _, ...plainAgentFields } = agentFields;

const FileServer = z
  .strictObject({
    ...plainServerFields,
    args,
    env,
    headers,
    builtin: z.boolean(),
    managedBy: ServerView.shape.managedBy,
  })
  .partial()
  .required({ name: true });

const FileProvider = z.strictObject(providerFields).partial().required({ name: true });

/** Bindings go by the server's name and its own name for the tool, which hold before any server has been reached. */
const FileBinding = z.strictObject({
  server: Name.optional().describe("Left out for a built-in tool, and for everything."),
  tool: z.string().trim().min(1).describe("The server's own name for the tool, or * for all."),
  ...BindingView.omit({ toolName: true, serverId: true, status: true }).shape,
});

const FileAgent = z
  .strictObject({ ...plainAgentFields, provider: Name, tools: z.array(FileBinding) })
  .partial()
  .required({ name: true });

/** Servers, providers, agents and bindings, fit for version control. A field that is left out has its default. */
export const HubFile = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(1, "must be 1; a higher one is from a newer Toolyard"),
    secrets: z
      .array(z.string().regex(/^[A-Za-z_]\w*$/))
      .default([])
      .describe("The variables that stand for secrets in this file."),
    servers: z.array(FileServer).default([]),
    providers: z.array(FileProvider).default([]),
    agents: z.array(FileAgent).default([]),
  })
  .meta({ title: "Toolyard hub file" });

export const ApplyRequest = z.strictObject({ file: HubFile, variables: z.record(z.string(), z.string()).default({}) });

export const PlannedChange = z.object({
  action: z.enum(["create", "update", "delete"]),
  kind: z.enum(["server", "provider", "agent"]),
  name: z.string(),
  /** The fields that an update changes. */
  fields: z.array(z.string()),
});

export const ApplyOutcome = z.object({ changes: z.array(PlannedChange) });

export type HubFile = z.infer<typeof HubFile>;
export type FileServer = z.infer<typeof FileServer>;
export type FileProvider = z.infer<typeof FileProvider>;
export type FileAgent = z.infer<typeof FileAgent>;
export type FileBinding = z.infer<typeof FileBinding>;
export type ApplyRequest = z.infer<typeof ApplyRequest>;
export type PlannedChange = z.infer<typeof PlannedChange>;
export type ApplyOutcome = z.infer<typeof ApplyOutcome>;
