import { randomUUID } from "node:crypto";
import { fieldsOf, itemsOf } from "./json-reader.ts";
import { isUrlElicitation, type Question } from "./questions.ts";
import {
  decode,
  decodeString,
  encode,
  type Fields,
  isObject,
  json,
  type RawJson,
  toText,
  writeArray,
  writeObject,
} from "./raw-json.ts";
import { Meta } from "./revisions.ts";

/** The revision that introduced each kind of content. */
const CONTENT_SINCE: Record<string, string> = { audio: "2025-03-26", resource_link: "2025-06-18" };
const HAS_ALL_CONTENT = "2025-06-18";

/** Legacy revisions want an object as a tool's output, so any other output goes under `result`. */
export function needsWrapping(outputSchema: RawJson | undefined): boolean {
  return outputSchema !== undefined && decodeString(fieldsOf(outputSchema).get("type")) !== "object";
}

/** Rewrites a tool's definition in place, as legacy clients insist on it. */
export function legacyToolDefinition(definition: Fields): Fields {
  const [inputSchema, outputSchema] = [definition.get("inputSchema"), definition.get("outputSchema")];
  if (inputSchema) definition.set("inputSchema", withObjectProperties(inputSchema));
  if (!outputSchema) return definition;
  return definition.set("outputSchema", (needsWrapping(outputSchema) ? wrapped : withObjectProperties)(outputSchema));
}

function wrapped(schema: RawJson): RawJson {
  // References to the schema's own root have to follow it to its new place, unless an $id makes it a root still.
  const moved = fieldsOf(schema).has("$id")
    ? schema
    : (schema.replace(/("\$ref"\s*:\s*"#)(?=["/])/g, "$1/properties/result") as RawJson);
  return json`{"type":"object","properties":{"result":${moved}},"required":["result"]}`;
}

/** `true` and `false` are schemas too, but a legacy client refuses a whole list that has one as a property. */
function withObjectProperties(schema: RawJson): RawJson {
  if (!/true|false/.test(schema)) return schema;
  const fields = fieldsOf(schema);
  const properties = fieldsOf(fields.get("properties"));
  const booleans = [...properties].filter(([, property]) => !isObject(property));
  for (const [name, property] of booleans) properties.set(name, encode(property === "true" ? {} : { not: {} }));
  return booleans.length > 0 ? writeObject(fields.set("properties", writeObject(properties))) : schema;
}

/** Rewrites a result in place, as a client of that legacy revision spells it. */
export function toLegacyResult(result: Fields, revision: string, wrapsOutput: boolean): Fields {
  withoutModernHints(result);
  const output = result.get("structuredContent");
  if (output !== undefined && (wrapsOutput || !isObject(output))) {
    result.set("structuredContent", json`{"result":${output}}`);
  }
  if (revision < HAS_ALL_CONTENT) replaceNewerContent(result, revision);
  return result;
}

export function toLegacyQuestion({ method, params }: Question): Question {
  const needsId = isUrlElicitation(params) && !params.has("elicitationId");
  return { method, params: needsId ? new Map(params).set("elicitationId", encode(randomUUID())) : params };
}

/** Takes out of a result, in place, what only modern revisions say. */
export function withoutModernHints(result: Fields): Fields {
  if (!result.delete("resultType")) return result;
  result.delete("ttlMs");
  result.delete("cacheScope");
  const meta = fieldsOf(result.get("_meta"));
  if (!meta.delete(Meta.serverInfo)) return result;
  if (meta.size > 0) return result.set("_meta", writeObject(meta));
  result.delete("_meta");
  return result;
}

function replaceNewerContent(result: Fields, revision: string): void {
  const inBlock = (block: RawJson): RawJson => blockFor(block, revision);
  const inMessage = (message: RawJson): RawJson => {
    const fields = fieldsOf(message);
    const block = fields.get("content");
    return block ? writeObject(fields.set("content", inBlock(block))) : message;
  };
  for (const [key, replace] of [
    ["content", inBlock],
    ["messages", inMessage],
  ] as const) {
    const items = itemsOf(result.get(key));
    if (items.length > 0) result.set(key, writeArray(items.map(replace)));
  }
}

function blockFor(block: RawJson, revision: string): RawJson {
  const fields = fieldsOf(block);
  const type = decodeString(fields.get("type")) ?? "";
  if (!Object.hasOwn(CONTENT_SINCE, type) || revision >= (CONTENT_SINCE[type] as string)) return block;
  if (type === "resource_link") return encode({ type: "text", text: toText(block) });
  const resource = { uri: "audio:content", mimeType: decode(fields.get("mimeType")), blob: decode(fields.get("data")) };
  return encode({ type: "resource", resource });
}
