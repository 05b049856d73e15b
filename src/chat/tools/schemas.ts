import { isRecord } from "../../domain/is-record.ts";
import { nameHash } from "../../domain/names.ts";
import type { ProviderType } from "../../domain/provider.ts";

type Schema = Record<string, unknown>;

const COMBINERS = ["allOf", "anyOf", "oneOf"];
const HOLDS_SCHEMA = ["items", "not", "if", "then", "else", "contains", "propertyNames"];
const HOLDS_SCHEMAS = [...COMBINERS, "prefixItems"];
const HOLDS_NAMED_SCHEMAS = ["properties", "patternProperties", "$defs", "definitions"];
const REFUSED_AT_TOP = [...COMBINERS, "not", "enum", "const", "$ref"];
const ANTHROPIC_PARAMETER = /^[a-zA-Z0-9_.-]{1,64}$/;

export interface AdaptedSchema {
  schema: Schema;
  /** The tool's own name for each parameter that the model knows by another. */
  ownNames: Map<string, string>;
}

/**
 * A tool's input schema in a form that model APIs take: one plain object at the top, and no construct that they refuse.
 * It may allow more than the tool's own. The server still checks the arguments.
 */
export function adaptSchema(inputSchema: Schema, type: ProviderType): AdaptedSchema {
  const root = cleaned(inputSchema);
  const { properties, required } = parametersOf(root, root, new Set());
  const ownNames = new Map<string, string>();
  const shown = (name: string): string => {
    if (type !== "anthropic" || ANTHROPIC_PARAMETER.test(name)) return name;
    const fitted = `${name.replace(/[^\w.-]+/g, "_").slice(0, 57)}_${nameHash(name)}`;
    ownNames.set(fitted, name);
    return fitted;
  };
  const schema: Schema = { ...root, type: "object" };
  for (const keyword of [...REFUSED_AT_TOP, "required"]) delete schema[keyword];
  schema.properties = Object.fromEntries([...properties].map(([name, value]) => [shown(name), value]));
  const stated = required.filter((name) => properties.has(name));
  if (stated.length > 0) schema.required = [...new Set(stated)].map(shown);
  return { schema, ownNames };
}

function cleaned(value: unknown): Schema {
  if (!isRecord(value)) return value === false ? { not: {} } : {};
  const { $schema: _, $comment: __, ...schema } = value;
  if (Array.isArray(schema.items)) {
    schema.prefixItems = schema.items;
    schema.items = {};
    delete schema.additionalItems;
  }
  if ([schema.type].flat().includes("array")) schema.items ??= {};
  if (!Array.isArray(schema.required)) delete schema.required;
  if (isRecord(schema.additionalProperties)) schema.additionalProperties = cleaned(schema.additionalProperties);
  for (const [keyword, inner] of Object.entries(schema)) {
    if (HOLDS_SCHEMA.includes(keyword)) schema[keyword] = cleaned(inner);
    else if (HOLDS_SCHEMAS.includes(keyword)) schema[keyword] = listOf(inner).map(cleaned);
    else if (HOLDS_NAMED_SCHEMAS.includes(keyword) && isRecord(inner))
      schema[keyword] = Object.fromEntries(Object.entries(inner).map(([name, one]) => [name, cleaned(one)]));
  }
  return schema;
}

interface Parameters {
  properties: Map<string, unknown>;
  required: string[];
}

/** Gathers the parameters from a schema's branches. Of alternatives, only what each of them requires is required. */
function parametersOf(schema: unknown, root: Schema, seen: Set<unknown>): Parameters {
  if (!isRecord(schema) || seen.has(schema)) return { properties: new Map(), required: [] };
  seen.add(schema);
  const gather = (branch: unknown): Parameters => parametersOf(branch, root, seen);
  const properties = new Map(Object.entries(isRecord(schema.properties) ? schema.properties : {}));
  const required = listOf(schema.required).map(String);
  const parts = [...listOf(schema.allOf), referredTo(schema.$ref, root)].map(gather);
  for (const keyword of ["anyOf", "oneOf"]) parts.push(eitherOf(listOf(schema[keyword]).map(gather)));
  for (const part of parts) {
    for (const [name, value] of part.properties) if (!properties.has(name)) properties.set(name, value);
    required.push(...part.required);
  }
  return { properties, required };
}

function eitherOf(branches: Parameters[]): Parameters {
  const forms = new Map<string, Map<string, unknown>>();
  for (const [name, value] of branches.flatMap(({ properties }) => [...properties])) {
    forms.set(name, (forms.get(name) ?? new Map()).set(JSON.stringify(value), value));
  }
  const oneOrAny = (values: unknown[]): unknown => (values.length === 1 ? values[0] : { anyOf: values });
  return {
    properties: new Map([...forms].map(([name, values]) => [name, oneOrAny([...values.values()])])),
    required: branches[0]?.required.filter((name) => branches.every(({ required }) => required.includes(name))) ?? [],
  };
}

function referredTo(reference: unknown, root: Schema): unknown {
  const [, group = "", name = ""] = /^#\/(\$defs|definitions)\/(.+)$/.exec(String(reference)) ?? [];
  const definitions = root[group];
  return isRecord(definitions) ? definitions[name] : undefined;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
