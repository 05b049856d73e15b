import { Fault } from "../../domain/errors.ts";
import { fieldsOf, JsonError, readValue } from "../../protocol/json-reader.ts";
import {
  EMPTY_OBJECT,
  encodeKey,
  fromText,
  isObject,
  NULL,
  type RawJson,
  writeObject,
} from "../../protocol/raw-json.ts";

/** The arguments that a model wrote, checked but not parsed, or the fault to tell it of. */
export function readArguments(text: string): RawJson | Fault {
  const refusal = (cause: string): Fault =>
    new Fault(400, `The tool was not run, because its arguments are not a valid JSON object: ${cause}.`);
  try {
    const args = text.trim() === "" ? NULL : readValue(fromText(text), { uniqueKeys: "all" });
    if (args === NULL) return EMPTY_OBJECT;
    return isObject(args) ? args : refusal("they are another kind of value");
  } catch (error) {
    if (error instanceof JsonError) return refusal(error.message);
    throw error;
  }
}

/** Gives the parameters that were renamed for the provider their own names back. */
export function withOwnNames(args: RawJson, ownNames: Map<string, string>): RawJson {
  if (ownNames.size === 0) return args;
  const ownKey = (key: string): string => {
    const name = ownNames.get(key);
    return name === undefined ? key : encodeKey(name);
  };
  return writeObject(new Map([...fieldsOf(args)].map(([key, value]) => [ownKey(key), value])));
}
