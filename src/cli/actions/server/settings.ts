import { resolve } from "node:path";
import { escapeReferences } from "../../../domain/references.ts";
import type { OAuthSettings, ServerView } from "../../../domain/server.ts";
import { usageError } from "../../cli-error.ts";
import { secretFrom } from "../../terminal/ask.ts";
import { merged, parseHeader, parseVariable } from "./typed-values.ts";
import { dependsOnFolder } from "./working-folder.ts";

type Body = Record<string, unknown>;

/** Options that are not named here go to the hub as they are. */
export interface ServerOptions extends OAuthSettings {
  url?: string;
  transport?: string;
  cwd?: string;
  envJson?: string[];
  headersJson?: string[];
  unset?: string[];
  includeTools?: string[];
  excludeTools?: string[];
}

interface Typed {
  /** What followed the server's name. */
  words: string[];
  options: ServerOptions;
  /** The folder where it was typed, if the hub can see it. */
  folder: string | undefined;
}

/** The request that makes a server what was typed. Stored secrets go back as their masks, which keeps them. */
export async function requestFor({ words, options, folder }: Typed, stored?: ServerView): Promise<Body> {
  const { url, transport, cwd, envJson = [], headersJson = [], unset = [], ...others } = options;
  const { clientId, clientSecret, clientMetadataUrl, scope, grant, ...plain } = others;
  const body: Body = { ...plain, ...destinationOf(words, options, stored) };
  const isProcess = (body.transport ?? stored?.transport) === "stdio";
  const oauth = withoutUndefined({ clientId, clientSecret, clientMetadataUrl, scope, grant });
  if (isProcess && (headersJson.length > 0 || Object.keys(oauth).length > 0)) {
    throw usageError("Headers and OAuth options are for a server with a --url. A process takes variables, with --env.");
  }
  if (!isProcess && (envJson.length > 0 || cwd)) {
    throw usageError("--env and --cwd are for a process. A server with a --url takes headers, with --header.");
  }

  const typed = isProcess ? envJson.map(parseVariable) : headersJson.map(parseHeader);
  const field = isProcess ? "envJson" : "headersJson";
  if (typed.length + unset.length > 0)
    body[field] = merged(JSON.parse(stored?.[field] ?? "{}"), typed, unset, isProcess);

  const envValues = typed.map(([, value]) => value);
  // Only a new command can move a server: the relative paths of the one that it has would come to mean other files.
  const hasCommand = body.command !== undefined;
  if (cwd !== undefined) body.cwd = folder && /^[^$]/.test(cwd) ? resolve(escapeReferences(folder), cwd) : cwd;
  else if (hasCommand && folder && dependsOnFolder(folder, words, envValues)) body.cwd = escapeReferences(folder);

  if (clientSecret) oauth.clientSecret = await secretFrom(clientSecret, "Client secret");
  if (Object.keys(oauth).length > 0) body.oauth = { ...stored?.oauth, ...oauth };
  for (const filter of ["includeTools", "excludeTools"] as const) if (plain[filter]?.length === 0) body[filter] = "";
  return body;
}

function destinationOf(words: string[], options: ServerOptions, stored: ServerView | undefined): Body {
  const transport = options.transport === "http" ? "streamable_http" : options.transport;
  const [first, ...args] = words;
  if (first !== undefined && options.url !== undefined) throw usageError("Give a command or a --url, not both.");
  const isAddress = /^https?:\/\//i.test(first ?? "") || (transport !== undefined && transport !== "stdio");
  const url = isAddress && first !== undefined ? first : options.url;
  if (url !== undefined) {
    if (args.length > 0) throw usageError("A server with an address takes no arguments. Give headers with --header.");
    if (transport === "stdio") throw usageError("A stdio server needs a command, not an address.");
    return { transport: transport ?? transportFor(url, stored), url };
  }
  if (first !== undefined) return { transport: "stdio", command: first, argsJson: args };
  if (!stored) throw usageError("Give the server's command after --, or its address with --url.");
  return transport ? { transport } : {};
}

function transportFor(url: string, stored: ServerView | undefined): string {
  const ending = /\/(sse|mcp)\/?(\?|$)/.exec(url)?.[1];
  return ending === "sse" || (!ending && stored?.transport === "sse") ? "sse" : "streamable_http";
}

function withoutUndefined(values: Body): Body {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}
