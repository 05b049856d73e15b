import type { ListName } from "./catalog.ts";
import { identify } from "./definitions.ts";
import type { RawJson } from "./raw-json.ts";

/** A list by the server's own names, without malformed entries. Of two with one name, the first counts. */
export function byName(list: ListName, definitions: readonly RawJson[] = []): Map<string, RawJson> {
  const named = new Map<string, RawJson>();
  for (const definition of definitions) {
    try {
      const name = identify(list, definition);
      if (!named.has(name)) named.set(name, definition);
    } catch {
      // Clients would refuse the whole list for it.
    }
  }
  return named;
}
