import { messageOf } from "../domain/errors.ts";
import type { ListName } from "./catalog.ts";
import { identify } from "./definitions.ts";
import type { RawJson } from "./raw-json.ts";

export const SAME_NAME = "another has the same name.";

/**
 * A list by the server's own names. Of two entries with one name, the first counts. A malformed one is left out,
 * because clients would refuse the whole list for it.
 */
export function byName(
  list: ListName,
  definitions: readonly RawJson[] = [],
  onLeftOut?: (definition: RawJson, reason: string) => void,
): Map<string, RawJson> {
  const named = new Map<string, RawJson>();
  for (const definition of definitions) {
    try {
      const name = identify(list, definition);
      if (named.has(name)) onLeftOut?.(definition, SAME_NAME);
      else named.set(name, definition);
    } catch (error) {
      onLeftOut?.(definition, messageOf(error));
    }
  }
  return named;
}
