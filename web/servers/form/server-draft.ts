import type { ServerSettings, ServerView } from "../../../src/domain/server.ts";
import type { Pair } from "../../ui/row-editors.tsx";

/** A server's settings as the form edits them, with its lists and maps as rows. */
export interface ServerDraft extends Omit<ServerSettings, "args" | "env" | "headers"> {
  argsJson: string[];
  envJson: Pair[];
  headersJson: Pair[];
}

const STDIO_FIELDS = ["command", "argsJson", "envJson", "cwd"];
const REMOTE_FIELDS = ["url", "headersJson", "oauth"];

export function draftOf(server: ServerView | undefined): ServerDraft {
  if (!server) return { ...DEFAULT_SERVER_SETTINGS, argsJson: [], envJson: [], headersJson: [] };
  return {
    ...server,
    argsJson: JSON.parse(server.argsJson),
    envJson: Object.entries(JSON.parse(server.envJson)),
    headersJson: Object.entries(JSON.parse(server.headersJson)),
  };
}

/** The request that makes these changes, without blank rows or what was typed for another transport. */
export function bodyOf(changes: Partial<ServerDraft>, transport: ServerDraft["transport"]): object {
  const { argsJson, envJson, headersJson, includeTools, excludeTools } = changes;
  const body = {
    ...changes,
    // An empty argument between others may be meant.
    argsJson: argsJson?.slice(0, argsJson.findLastIndex(Boolean) + 1),
    envJson: envJson && mapOf(envJson),
    headersJson: headersJson && mapOf(headersJson),
    includeTools: includeTools && namesOf(includeTools),
    excludeTools: excludeTools && namesOf(excludeTools),
  };
  const unfit = transport === "stdio" ? REMOTE_FIELDS : STDIO_FIELDS;
  return Object.fromEntries(Object.entries(body).filter(([name]) => !unfit.includes(name)));
}

/** The words of a pasted command line. Quotes hold a word together; a backslash is text, as in a Windows path. */
export function wordsOf(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

function mapOf(pairs: Pair[]): Record<string, string> {
  return Object.fromEntries(pairs.filter(([name, value]) => name !== "" || value !== ""));
}

function namesOf(rows: string[]): string[] | null {
  const names = rows.map((name) => name.trim()).filter(Boolean);
  return names.length > 0 ? names : null;
}
