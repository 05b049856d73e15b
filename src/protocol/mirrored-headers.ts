import { isRecord } from "../domain/is-record.ts";
import { fieldsOf } from "./json-reader.ts";
import { decodeString, encodeKey, type Fields, type RawJson } from "./raw-json.ts";

/** An argument that a tool wants repeated in an HTTP header. */
export interface HeaderParam {
  header: string;
  path: string[];
}

const ANNOTATION = "x-mcp-header";
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const PLAIN_VALUE = /^(?:[!-~](?:[ -~]*[!-~])?)?$/;
const WRAPPED_VALUE = /^=\?base64\?(.*)\?=$/;
const BASE64 = /^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;
const MIRRORABLE_TYPES: unknown[] = ["string", "integer", "boolean"];
const DATA_KEYWORDS = ["default", "const", "enum", "examples"];
const NAME_PARAMS = new Map(Object.entries({ "tools/call": "name", "prompts/get": "name", "resources/read": "uri" }));

/** The arguments that a tool's schema marks. Throws if it marks one that no header can carry. */
export function headerParamsOf(inputSchema: unknown): HeaderParam[] {
  const found: HeaderParam[] = [];
  const visit = (schema: unknown, path: string[] | undefined): void => {
    if (typeof schema !== "object" || schema === null) return;
    for (const [keyword, value] of Object.entries(schema)) {
      if (keyword === ANNOTATION) found.push(headerParam(value, (schema as { type?: unknown }).type, path, found));
      else if (keyword === "properties" && isRecord(value)) {
        for (const [name, property] of Object.entries(value)) visit(property, path && [...path, encodeKey(name)]);
      } else if (!DATA_KEYWORDS.includes(keyword)) visit(value, undefined);
    }
  };
  visit(inputSchema, []);
  return found;
}

function headerParam(name: unknown, type: unknown, path: string[] | undefined, others: HeaderParam[]): HeaderParam {
  const fault = (reason: string): Error => new Error(`its ${ANNOTATION} ${JSON.stringify(name)} ${reason}`);
  if (typeof name !== "string" || !TOKEN.test(name)) throw fault("is not a header name");
  const header = `mcp-param-${name.toLowerCase()}`;
  if (others.some((other) => other.header === header)) throw fault("is used twice");
  if (!path?.length) throw fault("is not reached through properties alone");
  const types = [type].flat().filter((one) => one !== "null");
  if (types.length === 0 || !types.every((one) => MIRRORABLE_TYPES.includes(one)))
    throw fault("is not on a string, integer or boolean");
  return { header, path };
}

/** What each header of a modern HTTP request has to say, by its lower-case name, before encoding. */
export function mirroredValues(
  method: string,
  params: Fields,
  headerParams: readonly HeaderParam[] = [],
): Map<string, string> {
  const values = new Map([["mcp-method", method]]);
  const nameParam = NAME_PARAMS.get(method);
  const name = nameParam && decodeString(params.get(nameParam));
  if (name !== undefined) values.set("mcp-name", name);
  for (const { header, path } of headerParams) {
    const raw = path.reduce<RawJson | undefined>((parent, key) => fieldsOf(parent).get(key), params.get("arguments"));
    const value = decodeString(raw) ?? (raw !== undefined && /^[-\dtf]/.test(raw) ? plainNumber(raw) : undefined);
    if (value !== undefined) values.set(header, value);
  }
  return values;
}

export function modernHeaders(
  revision: string,
  method: string,
  params: Fields,
  headerParams?: readonly HeaderParam[],
): Record<string, string> {
  const headers: Record<string, string> = { "mcp-protocol-version": encodeHeaderValue(revision) };
  for (const [name, value] of mirroredValues(method, params, headerParams)) headers[name] = encodeHeaderValue(value);
  return headers;
}

function encodeHeaderValue(value: string): string {
  const isPlain = PLAIN_VALUE.test(value) && !WRAPPED_VALUE.test(value);
  return isPlain ? value : `=?base64?${Buffer.from(value).toString("base64")}?=`;
}

/** Undefined if the header is not validly encoded. */
export function decodeHeaderValue(header: string): string | undefined {
  const wrapped = WRAPPED_VALUE.exec(header)?.[1];
  if (wrapped === undefined) return /^[\t -~]*$/.test(header) ? header : undefined;
  return BASE64.test(wrapped) ? Buffer.from(wrapped, "base64").toString() : undefined;
}

function plainNumber(scalar: string): string {
  return Number.isSafeInteger(Number(scalar)) ? String(Number(scalar)) : scalar;
}
