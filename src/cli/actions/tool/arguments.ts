import { JsonError, readValue } from "../../../protocol/json-reader.ts";
import {
  encode,
  encodeKey,
  type Fields,
  fromText,
  isObject,
  type RawJson,
  writeObject,
} from "../../../protocol/raw-json.ts";
import { usageError } from "../../cli-error.ts";
import { readText } from "../../files.ts";
import { type Schema, typesOf } from "./definitions.ts";

/** A tool's arguments from a command line. JSON is checked but never parsed, so every digit arrives. */
export async function argumentsFrom(words: string[], schemaOf: () => Promise<Schema | undefined>): Promise<RawJson> {
  const [first = ""] = words;
  if (words.length === 1 && first === "-") return objectIn(await readText("-"));
  if (/^\s*[{[]/.test(first)) {
    if (words.length > 1) throw usageError("Put the whole JSON object in single quotes.");
    return objectIn(first);
  }

  const pairs = words.map(pairIn);
  const schema = pairs.some(({ json }) => json) ? await schemaOf() : undefined;
  const fields: Fields = new Map();
  for (const { name, text, json } of pairs) {
    if (fields.has(encodeKey(name))) throw usageError(`The argument ${name} is given twice. Write a list as JSON.`);
    const takesText = typesOf(schema?.properties?.[name]).includes("string");
    fields.set(encodeKey(name), json && !takesText ? json : encode(text));
  }
  return writeObject(fields);
}

function objectIn(text: string): RawJson {
  const value = jsonIn(text);
  if (value instanceof JsonError) throw usageError(`The arguments are not valid JSON: ${value.message}.`);
  if (!isObject(value)) throw usageError('The arguments must be a JSON object, such as {"path": "notes.md"}.');
  return value;
}

function pairIn(word: string): { name: string; text: string; json: RawJson | undefined } {
  const at = word.indexOf("=");
  if (at < 1) throw usageError(`"${word}" is not name=value. Give such pairs, one JSON object, or - for one on stdin.`);
  const text = word.slice(at + 1);
  const json = jsonIn(text);
  return { name: word.slice(0, at), text, json: json instanceof JsonError ? undefined : json };
}

function jsonIn(text: string): RawJson | JsonError {
  try {
    return readValue(fromText(text), { uniqueKeys: "all" });
  } catch (error) {
    if (error instanceof JsonError) return error;
    throw error;
  }
}
