import { closest, distance } from "fastest-levenshtein";
import { nameKey } from "../domain/names.ts";
import { CliError, ExitCode } from "./cli-error.ts";
import { MAX_NAMES_LISTED } from "./terminal/words.ts";

/** The item with this name, in any case. If there is none, the error suggests what may have been meant. */
export function named<Item extends { name: string }>(kind: string, name: string, items: readonly Item[]): Item {
  const key = nameKey(name.trim());
  const item = items.find((item) => item.name === name) ?? items.find((item) => nameKey(item.name) === key);
  if (item) return item;
  throw unknownName(
    kind,
    name,
    items.map((item) => item.name),
  );
}

export function unknownName(kind: string, name: string, known: readonly string[]): CliError {
  return new CliError(`There is no ${kind} named "${name}".${hint(name, known)}`, ExitCode.notFound);
}

function hint(name: string, known: readonly string[]): string {
  if (known.length === 0) return "";
  const key = nameKey(name);
  const keys = known.map(nameKey);
  const nearest = closest(key, keys);
  const edits = distance(key, nearest);
  const isTypo = edits < key.length && edits <= Math.max(2, key.length / 4);
  const meant = isTypo ? known[keys.indexOf(nearest)] : known[keys.findIndex((other) => other.includes(key))];
  if (meant) return ` Did you mean "${meant}"?`;
  return known.length <= MAX_NAMES_LISTED ? ` Choose from: ${known.join(", ")}.` : "";
}
