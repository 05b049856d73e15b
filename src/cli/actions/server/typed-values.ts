import { escapeReferences } from "../../../domain/references.ts";
import { usageError } from "../../cli-error.ts";
import { unknownName } from "../../lookup.ts";

type Values = Record<string, string>;
type Pair = [name: string, value: string];

/** A wrong one is not quoted, since it may be a secret. */
export function parseVariable(text: string): Pair {
  const at = text.indexOf("=");
  if (at > 0) return [text.slice(0, at), text.slice(at + 1)];
  const value = process.env[text];
  if (value === undefined)
    throw usageError("--env takes NAME=value, or the NAME of a variable that this shell exports.");
  return [text, escapeReferences(value)];
}

export function parseHeader(text: string): Pair {
  const [, name, value] = /^\s*([^\s:=]+)\s*[:=](.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw usageError('--header takes "Name: value", in quotes.');
  return [name, value.trim()];
}

/** The stored variables or headers after `--unset`, and then those that were typed. */
export function merged(stored: Values, typed: Pair[], unset: string[], isCaseSensitive: boolean): Values {
  const keyOf = (name: string): string => (isCaseSensitive ? name : name.toLowerCase());
  const entries = new Map(Object.entries(stored).map((entry) => [keyOf(entry[0]), entry]));
  for (const name of unset) {
    if (!entries.delete(keyOf(name))) throw unknownName("variable or header", name, Object.keys(stored));
  }
  for (const entry of typed) entries.set(keyOf(entry[0]), entry);
  return Object.fromEntries(entries.values());
}
