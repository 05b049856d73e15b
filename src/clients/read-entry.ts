import { Fault } from "../domain/errors.ts";
import { isRecord } from "../domain/is-record.ts";
import { escapeReferences } from "../domain/references.ts";
import { checkConnectable, type ServerSettings } from "../domain/server.ts";
import type { Format } from "./client.ts";
import { readCommonFields } from "./common-fields.ts";
import { Draft, type Folders } from "./draft.ts";
import { forwardContainerVariables, placeInProject } from "./launch.ts";
import { ownVariables } from "./variables.ts";

/** Labels, which change nothing that a server does. */
const LABEL = /^(name|title|icon|version|gallery|source|\$schema|_?comment|\/\/.*)$/;

/** What an entry comes to, with no name yet. */
interface Reading {
  settings: ServerSettings;
  problems: string[];
}

/** Throws a `Fault` if the entry cannot be imported. */
export function readEntry(fields: unknown, format: Format, folders: Folders): Reading {
  if (!isRecord(fields)) throw new Fault(400, "It must be an object with a command or a url.");
  if (holdsNul(fields)) throw new Fault(400, "It holds a NUL character. Remove that.");
  const draft = new Draft(fields, folders);
  format.read?.(draft);
  readCommonFields(draft);
  translate(draft, format);
  checkConnectable(draft.settings);
  reportUnread(draft);
  return { settings: draft.settings, problems: [...draft.problems] };
}

/** Turns the client's variables into the hub's references, and keeps every other `$` as text. */
function translate(draft: Draft, { variables }: Format): void {
  const { settings } = draft;
  rewriteTexts(settings, (text) => variables.reduce((result, syntax) => syntax(result, draft), text));
  if (settings.transport === "stdio") {
    settings.args = settings.args.map((arg) => ownVariables(arg, draft));
    placeInProject(draft);
    forwardContainerVariables(draft);
  }
  rewriteTexts(settings, (text) => draft.withReferences(escapeReferences(text)));
}

function rewriteTexts(settings: ServerSettings, rewrite: (text: string) => string): void {
  for (const field of ["command", "cwd", "url"] as const) settings[field] &&= rewrite(settings[field]);
  settings.args = settings.args.map(rewrite);
  for (const values of [settings.env, settings.headers, settings.oauth ?? {}] as Record<string, string>[]) {
    for (const [name, value] of Object.entries(values)) values[name] = rewrite(value);
  }
}

function reportUnread({ unread, problems }: Draft): void {
  const fields = [...unread].filter(([field, value]) => !LABEL.test(field) && !isBlank(value)).map(([field]) => field);
  if (fields.length > 0)
    problems.add(`${fields.join(", ")}: left out, as the hub has no such setting for this server.`);
}

function isBlank(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

function holdsNul(value: unknown, depth = 3): boolean {
  if (typeof value === "string") return value.includes("\0");
  return depth > 0 && Object.values(value ?? {}).some((child) => holdsNul(child, depth - 1));
}
