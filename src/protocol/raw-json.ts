/**
 * One JSON value as its UTF-8 bytes, held one byte to a character. V8 slices and joins strings without copying, and
 * Node moves `latin1` to and from sockets with a plain copy, so arguments and results cross the hub unparsed.
 */
export type RawJson = string & { readonly brand: unique symbol };

/** The members of one JSON object. A key is spelled as `JSON.stringify` spells it, in bytes, without its quotes. */
export type Fields = Map<string, RawJson>;

export const RAW_ENCODING = "latin1";
export const EMPTY_OBJECT = "{}" as RawJson;
export const NULL = "null" as RawJson;

const NON_ASCII = /[\u0080-\uffff]/;
/** Such as the names of methods and tools, which every call writes. */
const PLAIN_TEXT = /^[\w/-]{1,64}$/;
const BYTE_ORDER_MARK = "\xEF\xBB\xBF";

export function fromBytes(bytes: Buffer): RawJson {
  return bytes.toString(RAW_ENCODING) as RawJson;
}

export function withoutByteOrderMark(bytes: string): string {
  return bytes.startsWith(BYTE_ORDER_MARK) ? bytes.slice(BYTE_ORDER_MARK.length) : bytes;
}

export function fromText(text: string): RawJson {
  return (NON_ASCII.test(text) ? fromBytes(Buffer.from(text)) : text) as RawJson;
}

export function toText(raw: string): string {
  return NON_ASCII.test(raw) ? Buffer.from(raw, RAW_ENCODING).toString() : raw;
}

export function encode(value: unknown): RawJson {
  if (typeof value === "string" && PLAIN_TEXT.test(value)) return `"${value}"` as RawJson;
  return fromText(JSON.stringify(value ?? null));
}

export function decode(raw: RawJson | undefined): unknown {
  return raw === undefined ? undefined : JSON.parse(toText(raw));
}

/** The value if it is a string, else undefined. */
export function decodeString(raw: RawJson | undefined): string | undefined {
  if (raw?.[0] !== '"') return undefined;
  return raw.includes("\\") ? (decode(raw) as string) : toText(raw.slice(1, -1));
}

export function isObject(raw: RawJson | undefined): raw is RawJson {
  return raw?.[0] === "{";
}

export function encodeKey(key: string): string {
  return encode(key).slice(1, -1);
}

export function encodeFields(values: object): Fields {
  const stated = Object.entries(values).filter(([, value]) => value !== undefined);
  return new Map(stated.map(([key, value]) => [encodeKey(key), encode(value)]));
}

/** `lastMember` is one more, written out as `"key":value`, which spares a copy of the map. */
export function writeObject(fields: Fields | undefined, lastMember?: RawJson): RawJson {
  let text = "{";
  let comma = "";
  for (const [key, value] of fields ?? []) {
    text += `${comma}"${key}":${value}`;
    comma = ",";
  }
  return `${text}${lastMember ? comma + lastMember : ""}}` as RawJson;
}

export function writeArray(items: readonly RawJson[]): RawJson {
  return `[${items.join(",")}]` as RawJson;
}

/** A template for JSON that takes only JSON in its gaps, so that no text can slip in unescaped. */
export function json(parts: TemplateStringsArray, ...values: (RawJson | number)[]): RawJson {
  let text = parts[0] as string;
  for (let index = 0; index < values.length; index++) text += `${values[index]}${parts[index + 1]}`;
  return text as RawJson;
}
