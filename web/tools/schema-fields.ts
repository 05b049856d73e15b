import { isRecord } from "../../src/domain/is-record.ts";
import { prettyJson, tryParseJson } from "../api/json.ts";

type Schema = Record<string, unknown>;

/** One argument of a tool, and the control that suits it. What no plainer control can hold is typed as JSON. */
export interface SchemaField {
  name: string;
  kind: "text" | "number" | "choice" | "texts" | "group" | "json";
  isRequired: boolean;
  description: string | undefined;
  defaultValue: unknown;
  choices: unknown[];
  fields: SchemaField[];
}

/** What a control holds: text, rows of text, or the entries of a group. */
export type Entry = string | string[] | Entries;
export type Entries = { [name: string]: Entry | undefined };

/** A schema may refer to itself. */
const MAX_DEPTH = 3;

export function fieldsOf(schema: Schema, root = schema, depth = 1): SchemaField[] {
  const required = Array.isArray(schema.required) ? schema.required : [];
  return Object.entries(isRecord(schema.properties) ? schema.properties : {}).map(([name, declared]) => {
    const property = plain(declared, root);
    const fields = depth < MAX_DEPTH ? fieldsOf(property, root, depth + 1) : [];
    const choices = choicesOf(property);
    return {
      name,
      kind: kindOf(property, root, choices, fields),
      isRequired: required.includes(name),
      description: typeof property.description === "string" ? property.description : undefined,
      defaultValue: property.default,
      choices,
      fields,
    };
  });
}

/** The arguments that the entries spell. What was left empty is left out, so that the tool's own default holds. */
export function argumentsOf(fields: SchemaField[], entries: Entries): Record<string, unknown> {
  const values = fields.map((field) => [field.name, argumentOf(field, ownValue(entries, field.name))]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** The entries that spell these arguments. */
export function entriesOf(fields: SchemaField[], args: Record<string, unknown>): Entries {
  return Object.fromEntries(fields.map((field) => [field.name, entryOf(field, ownValue(args, field.name))]));
}

/** An argument may be called `constructor`. */
export function ownValue<Value>(values: Record<string, Value>, name: string): Value | undefined {
  return Object.hasOwn(values, name) ? values[name] : undefined;
}

function argumentOf({ kind, isRequired, fields }: SchemaField, entry: Entry | undefined): unknown {
  if (kind === "text") return entry || (isRequired ? "" : undefined);
  if (kind !== "texts" && kind !== "group") return tryParseJson(String(entry ?? ""));
  if (!isRequired && isBlank(entry)) return undefined;
  return kind === "texts" ? (entry ?? []) : argumentsOf(fields, (entry ?? {}) as Entries);
}

export function isBlank(entry: Entry | undefined): boolean {
  return isRecord(entry) ? Object.values(entry as Entries).every(isBlank) : !entry?.length;
}

function entryOf({ kind, fields }: SchemaField, value: unknown): Entry | undefined {
  if (value === undefined) return undefined;
  if (kind === "text") return String(value);
  if (kind === "texts") return Array.isArray(value) ? value.map(String) : undefined;
  if (kind === "group") return isRecord(value) ? entriesOf(fields, value) : undefined;
  return prettyJson(value);
}

function kindOf({ type, items }: Schema, root: Schema, choices: unknown[], fields: SchemaField[]): SchemaField["kind"] {
  if (choices.length > 0) return "choice";
  if (fields.length > 0) return "group";
  if (type === "string") return "text";
  if (type === "number" || type === "integer") return "number";
  return type === "array" && plain(items, root).type === "string" ? "texts" : "json";
}

function choicesOf(schema: Schema): unknown[] {
  if (Array.isArray(schema.enum)) return schema.enum;
  return schema.type === "boolean" ? [true, false] : [];
}

/** Looks through the ways in which generators wrap a type: "or null", and a reference to a definition. */
function plain(declared: unknown, root: Schema): Schema {
  if (!isRecord(declared)) return {};
  const options = Array.isArray(declared.anyOf) ? declared.anyOf.filter((option) => option?.type !== "null") : [];
  const wrapped = options.length === 1 && isRecord(options[0]) ? { ...options[0], ...declared } : declared;
  const schema = { ...definitionAt(wrapped.$ref, root), ...wrapped };
  const types = [schema.type].flat().filter((type) => type !== "null");
  return { ...schema, type: types.length === 1 ? types[0] : undefined };
}

function definitionAt(reference: unknown, root: Schema): Schema {
  if (typeof reference !== "string" || !reference.startsWith("#/")) return {};
  const steps = reference.slice(2).split("/");
  return steps.reduce((schema: Schema, step) => (isRecord(schema[step]) ? schema[step] : {}), root);
}
