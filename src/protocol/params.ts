import { fieldsOf } from "./json-reader.ts";
import { decodeString, EMPTY_OBJECT, type Fields, isObject, toText } from "./raw-json.ts";
import { invalidParams } from "./rpc-error.ts";

export function stringParam(params: Fields, key: string): string {
  const value = decodeString(params.get(key));
  if (value === undefined) throw invalidParams(`${key} must be a string.`);
  return value;
}

/** The members of a parameter that has to be an object if it is there, each key once. */
export function objectParam(params: Fields, key: string): Fields {
  const raw = params.get(key) ?? EMPTY_OBJECT;
  if (!isObject(raw)) throw invalidParams(`${key} must be an object.`);
  return fieldsOf(raw);
}

/**
 * Some JSON libraries, Go's for one, match keys whatever their case. A server built on one would take `Name` for
 * the `name` that the hub has checked, so a key that differs from one of `keys` in case alone is refused.
 */
export function refuseLookalikes(fields: Fields, keys: readonly string[]): void {
  for (const key of fields.keys()) {
    if (keys.includes(key)) continue;
    const folded = foldCase(toText(key));
    const meant = keys.find((candidate) => foldCase(candidate) === folded);
    if (meant) throw invalidParams(`The key "${toText(key)}" must be spelled "${meant}".`);
  }
}

/** By way of upper case, which also catches the long s. */
function foldCase(text: string): string {
  return text.toUpperCase().toLowerCase();
}
