import * as z from "zod";
import { Id } from "./schema.ts";
import { ServerStatus, serverFields } from "./server.ts";

export const ClientId = z.enum([
  "claude-desktop",
  "claude-code",
  "cursor",
  "vscode",
  "windsurf",
  "cline",
  "gemini",
  "codex",
  "zed",
  "opencode",
]);

export const KEY_PLACEHOLDER = "YOUR_AGENT_KEY";

export const ClientView = z.object({
  id: ClientId,
  name: z.string(),
  /** Where the client keeps its servers, on the kind of system that the hub runs on. */
  configFile: z.string(),
  syntax: z.enum(["json", "toml"]),
  /** A whole config file that connects the client to this hub, once `keyPlaceholder` is replaced by an agent's key. */
  config: z.string(),
  keyPlaceholder: z.string(),
});

/** What an entry's settings come to, with its secrets masked. */
const SettingsPreview = z.object({
  transport: serverFields.transport,
  command: z.string().nullable(),
  args: z.array(z.string()),
  env: z.record(z.string(), z.string()),
  cwd: z.string().nullable(),
  url: z.string().nullable(),
  headers: z.record(z.string(), z.string()),
  oauth: serverFields.oauth,
  enabled: z.boolean(),
  connectTimeoutSeconds: z.int(),
  readTimeoutSeconds: z.int(),
  includeTools: z.array(z.string()).nullable(),
  excludeTools: z.array(z.string()).nullable(),
});

export const ImportEntry = z.object({
  /** The server's name in the hub. */
  name: z.string(),
  /** The keys that lead to the entry in the file. The last is its name there. */
  path: z.array(z.string()),
  /** `exists`: the hub has it already. `self`: it points at the hub. `conflict`: its name is taken. */
  outcome: z.enum(["create", "exists", "self", "conflict", "invalid"]),
  settings: SettingsPreview.nullable(),
  problems: z.array(z.string()),
  /** The hub's server for this entry, if there is one by now. */
  server: z
    .object({ id: Id, lastStatus: ServerStatus, lastError: z.string().nullable(), toolCount: z.int() })
    .nullable(),
});

export const ImportReport = z.object({
  created: z.array(z.string()),
  skipped: z.array(z.string()),
  problems: z.array(z.object({ name: z.string(), message: z.string() })),
  /** The agents that gain the new servers' tools, because they are bound to `*`. */
  agents: z.array(z.string()),
  /** Whose file it was read as. Null where several clients could have written it. */
  client: ClientId.nullable(),
  entries: z.array(ImportEntry),
});

export type ClientId = z.infer<typeof ClientId>;
export type ClientView = z.infer<typeof ClientView>;
export type SettingsPreview = z.infer<typeof SettingsPreview>;
export type ImportEntry = z.infer<typeof ImportEntry>;
export type ImportReport = z.infer<typeof ImportReport>;

export function listsOf(entries: readonly ImportEntry[]): Pick<ImportReport, "created" | "skipped" | "problems"> {
  const named = (...outcomes: ImportEntry["outcome"][]): string[] =>
    entries.filter(({ outcome }) => outcomes.includes(outcome)).map(({ name }) => name);
  return {
    created: named("create"),
    skipped: named("exists", "self"),
    problems: entries.flatMap(({ name, problems }) => problems.map((message) => ({ name, message }))),
  };
}
