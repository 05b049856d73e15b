import * as z from "zod";
import { Fault } from "../domain/errors.ts";
import { isRecord } from "../domain/is-record.ts";
import { validated } from "../domain/schema.ts";
import { DEFAULT_SERVER_SETTINGS, type ServerSettings, serverFields } from "../domain/server.ts";
import type { Table } from "./document.ts";

export const TEXT = z.string("must be a string");
export const SWITCH = z.union([z.boolean(), z.stringbool()], "must be true or false");
export const NAMES = z.array(TEXT, "must be a list of names");
export const ARGUMENTS = serverFields.argsJson;
/** VS Code unsets a variable with null. */
export const VARIABLES = z.preprocess(
  (value) => (isRecord(value) ? Object.fromEntries(withoutNulls(value)) : value),
  serverFields.envJson,
);
export const HEADERS = serverFields.headersJson;

export const DURATION = z.preprocess(
  (value) => (typeof value === "string" ? Number(value) : value),
  z.number("must be a number").positive("must be above 0"),
);
const TIMEOUTS = {
  connectTimeoutSeconds: "connect timeout",
  readTimeoutSeconds: "read timeout",
} as const;

/** The folders that an entry's paths and variables depend on. */
export interface Folders {
  home: string;
  project: string | undefined;
}

/** One entry on its way from a client's fields to a server's settings. What nobody takes from it is reported. */
export class Draft {
  /** Its texts are in the client's variable syntax until the last step. */
  readonly settings: ServerSettings = structuredClone(DEFAULT_SERVER_SETTINGS);
  readonly problems = new Set<string>();
  /** The fields that have not been read yet. */
  readonly unread: Map<string, unknown>;
  private readonly references: string[] = [];

  constructor(
    fields: Table,
    readonly folders: Folders,
  ) {
    this.unread = new Map(withoutNulls(fields));
  }

  /** Throws a `Fault` that names the field if its value does not fit. */
  take<Value>(field: string, schema: z.ZodType<Value>): Value | undefined {
    const value = this.unread.get(field);
    if (!this.unread.delete(field)) return undefined;
    const parsed = schema.safeParse(value);
    return parsed.success ? parsed.data : validated(z.object({ [field]: schema }), { [field]: value })[field];
  }

  /** Gives a field its common name. */
  rename(field: string, commonName: string): void {
    if (this.unread.has(field)) this.unread.set(commonName, this.unread.get(field));
    this.unread.delete(field);
  }

  /** Puts the fields of a nested table among the others, as `table.field`. */
  flatten(field: string): void {
    const table = this.take(field, z.record(z.string(), z.unknown(), "must be an object"));
    for (const [key, value] of Object.entries(table ?? {})) this.unread.set(`${field}.${key}`, value);
  }

  /** Reads a timeout, of which `perSecond` units make a second, and brings it within the hub's limits. */
  takeTimeout(field: string, setting: keyof typeof TIMEOUTS, perSecond = 1): void {
    const duration = this.take(field, DURATION);
    if (duration === undefined) return;
    const wanted = Math.ceil(duration / perSecond);
    const { minValue, maxValue } = serverFields[setting];
    const seconds = Math.min(Math.max(wanted, minValue ?? wanted), maxValue ?? wanted);
    this.settings[setting] = seconds;
    if (seconds === wanted) return;
    const change = seconds < wanted ? "lowered" : "raised";
    this.problems.add(`${field}: the ${TIMEOUTS[setting]} of ${wanted} s was ${change} to the limit of ${seconds} s.`);
  }

  /** For what has to be mended before the server may start. */
  hold(problem: string): void {
    this.settings.enabled = false;
    this.problems.add(`Imported disabled. ${problem}`);
  }

  /** The project's folder, which the entry asks for as `variable`. */
  projectFor(variable: string): string {
    if (this.folders.project !== undefined) return this.folders.project;
    this.hold(`It uses \${${variable}}, and its project is unknown. Write the folder in its place, then enable it.`);
    return this.reference(variable);
  }

  /** A mark that stands for a variable while the text around it is escaped. */
  reference(name: string, fallback?: string): string {
    if (!/^[A-Za-z_]\w*$/.test(name)) {
      throw new Fault(400, "It uses a variable whose name is not letters, digits and _. Rename the variable.");
    }
    const written = fallback === undefined ? `\${${name}}` : `\${${name}:-${fallback}}`;
    return `\0${this.references.push(written) - 1}\0`;
  }

  withReferences(text: string): string {
    if (/\$(\{\w+:-[^}]*)?\0\d+\0/.test(text)) {
      this.hold("A variable follows a $ or stands in another's default, which the hub cannot write. Use one variable.");
    }
    return text.replace(/\0(\d+)\0/g, (_, index: string) => this.references[Number(index)] ?? "");
  }
}

function withoutNulls(table: Table): [string, unknown][] {
  return Object.entries(table).filter(([, value]) => value !== null);
}
