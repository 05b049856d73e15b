import * as z from "zod";
import { Fault } from "./errors.ts";
import { changesTo, clearable, Description, Id, Name, Time, wholeNumber } from "./schema.ts";

const Transport = z.enum(["stdio", "streamable_http", "sse"]);
const Isolation = z.enum(["shared", "per-agent"]);
export const ServerStatus = z.enum(["connected", "disconnected", "error", "connecting", "idle", "needs_auth"]);

const Text = z.string().refine((text) => !text.includes("\0"), "must not hold a NUL character");
const TextOrScalar = z.preprocess(
  (value) => (typeof value === "boolean" || isExactNumber(value) ? String(value) : value),
  z.string("must be a string, a boolean, or a number of at most 15 digits").pipe(Text),
);
const VariableName = z.string().regex(/^[^=\0]+$/, "must be a variable name, without =");
const HeaderName = z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, "must be a header name, without spaces or colons");
const HeaderValue = TextOrScalar.refine((text) => !/[\r\n]/.test(text.trim()), "must be one line");
const ToolNames = clearable(z.array(z.string().min(1)));

const OAuthText = clearable(Text.trim()).optional();
const OAuthSettings = z
  .strictObject({
    clientId: OAuthText,
    clientSecret: OAuthText,
    clientMetadataUrl: clearable(Text.trim().refine(isDocumentUrl, "must be an https address with a path")).optional(),
    scope: OAuthText,
    grant: clearable(z.enum(["authorization_code", "client_credentials"])).optional(),
  })
  .refine(({ clientId, clientSecret }) => clientId || !clientSecret, {
    path: ["clientId"],
    error: "required with a clientSecret",
  })
  .refine(({ grant, clientSecret }) => grant !== "client_credentials" || clientSecret, {
    path: ["clientSecret"],
    error: "required for the client_credentials grant, with its clientId",
  });

/** The fields that a caller may set. */
export const serverFields = {
  name: Name,
  description: clearable(Description),
  alias: clearable(Name),
  transport: Transport,
  command: clearable(Text.trim()),
  argsJson: jsonOrItsText(z.array(TextOrScalar), []),
  envJson: jsonOrItsText(z.record(VariableName, TextOrScalar), {}),
  cwd: clearable(Text),
  url: clearable(Text.trim()),
  headersJson: jsonOrItsText(z.record(HeaderName, HeaderValue), {}),
  oauth: clearable(OAuthSettings),
  enabled: z.boolean(),
  connectTimeoutSeconds: wholeNumber(1, 300),
  readTimeoutSeconds: wholeNumber(5, 300),
  includeTools: ToolNames,
  excludeTools: ToolNames,
  prefixTools: z.boolean(),
  isolation: Isolation,
  idleTimeoutSeconds: wholeNumber(0, 604_800),
  forwardRoots: z.boolean(),
  toolChanges: z.enum(["accept", "review"]),
  stateless: z.boolean(),
};

const healthFields = { lastStatus: ServerStatus, lastError: z.string().nullable(), lastConnectedTime: Time.nullable() };
const ReplicaHealth = z.object({ replicaId: Id, replica: z.string(), ...healthFields });

export const ServerView = z.object({
  id: Id,
  ...serverFields,
  argsJson: z.string(),
  envJson: z.string(),
  headersJson: z.string(),
  toolPrefix: z.string(),
  builtin: z.boolean(),
  managedBy: z.enum(["acp"]).nullable(),
  ...healthFields,
  /** With PostgreSQL, its health on each replica. The fields above are those of the replica that answered. */
  replicas: z.array(ReplicaHealth).optional(),
  toolCount: z.int(),
  createTime: Time,
  updateTime: Time,
});

export const ServerChanges = changesTo(serverFields, ServerView);

export const TestOutcome = z.object({
  success: z.boolean(),
  message: z.string(),
  toolCount: z.int(),
  latencyMs: z.int(),
  discoveredTools: z.array(z.string()),
  timestamp: Time,
});

export const ServerLogEntry = z.object({ time: Time, source: z.enum(["stderr", "hub"]), message: z.string() });

export type OAuthSettings = z.infer<typeof OAuthSettings>;
export type ServerStatus = z.infer<typeof ServerStatus>;
export type ServerView = z.infer<typeof ServerView>;
export type ServerChanges = z.infer<typeof ServerChanges>;
export type TestOutcome = z.infer<typeof TestOutcome>;
export type ServerLogEntry = z.infer<typeof ServerLogEntry>;
export type ReplicaHealth = z.infer<typeof ReplicaHealth>;
export type ServerHealth = Pick<ServerView, "lastStatus" | "lastError" | "lastConnectedTime">;

export interface ServerSettings extends Omit<Required<ServerChanges>, "argsJson" | "envJson" | "headersJson"> {
  args: string[];
  env: Record<string, string>;
  headers: Record<string, string>;
}

export const DEFAULT_SERVER_SETTINGS: ServerSettings = {
  name: "",
  description: null,
  alias: null,
  transport: "stdio",
  command: null,
  args: [],
  env: {},
  cwd: null,
  url: null,
  headers: {},
  oauth: null,
  enabled: true,
  connectTimeoutSeconds: 30,
  readTimeoutSeconds: 60,
  includeTools: null,
  excludeTools: null,
  prefixTools: true,
  isolation: "shared",
  idleTimeoutSeconds: 0,
  forwardRoots: false,
  toolChanges: "accept",
  stateless: false,
};

/** Refuses settings that could never connect. */
export function checkConnectable({ transport, command, url }: ServerSettings): void {
  if (transport === "stdio") {
    const mend = url ? 'To use the url, set transport to "streamable_http" or "sse".' : "Name the program to run.";
    if (!command) throw new Fault(400, `command: required for a stdio server. ${mend}`);
  } else if (!url || !(url.includes("$") ? /^(\$|https?:\/\/)/i.test(url) : isHttpUrl(url))) {
    throw new Fault(400, `url: the ${transport} transport needs a valid address that starts with http:// or https://.`);
  }
}

export function isHttpUrl(text: string): boolean {
  return URL.canParse(text) && /^https?:\/\//i.test(text);
}

/** Whether going from one to the other takes a new connection. */
export function affectsConnection(before: ServerSettings, after: ServerSettings): boolean {
  return connectionKey(before) !== connectionKey(after);
}

function connectionKey(settings: ServerSettings): string {
  const { transport, isolation, forwardRoots, command, args, env, cwd, url, headers, oauth } = settings;
  const sorted = (values: object): unknown[] => Object.entries(values).sort();
  const address =
    transport === "stdio" ? [command, args, sorted(env), cwd] : [url, sorted(headers), oauth && sorted(oauth)];
  return JSON.stringify([transport, isolation, forwardRoots, address]);
}

function isDocumentUrl(text: string): boolean {
  return URL.canParse(text) && new URL(text).protocol === "https:" && new URL(text).pathname !== "/";
}

function isExactNumber(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function jsonOrItsText<Value>(schema: z.ZodType<Value>, empty: Value): z.ZodType<Value> {
  return z.preprocess((value, context) => {
    if (typeof value !== "string") return value ?? empty;
    try {
      return value.trim() === "" ? empty : JSON.parse(value);
    } catch {
      context.addIssue(`is not valid JSON text; send ${Array.isArray(empty) ? "an array" : "an object"} or its JSON`);
      return z.NEVER;
    }
  }, schema);
}
