import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../domain/errors.ts";
import { MAX_ITEMS_PER_LIST } from "../domain/limits.ts";
import { byList, type Catalog, LISTS, type ListName } from "../protocol/catalog.ts";
import { itemsOf } from "../protocol/json-reader.ts";
import type { Fields, RawJson } from "../protocol/raw-json.ts";
import { ErrorCode, hasCode } from "../protocol/rpc-error.ts";
import { ConnectionError } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import type { Dialect } from "./dialect.ts";
import type { ServerLog } from "./server-log.ts";

/** Prompts and resources must not keep a server's tools waiting for long. */
const LESSER_LIST_TIMEOUT_MS = 10_000;

/** Reads the named lists anew. Throws if the tools cannot be read; any other list then stays as it was. */
export async function readLists(
  dialect: Dialect,
  names: readonly ListName[],
  { previous, timeoutMs, log }: { previous: Catalog | undefined; timeoutMs: number; log: ServerLog },
): Promise<Catalog> {
  const lists = byList((name) => previous?.lists[name] ?? []);
  const read = async (name: ListName): Promise<void> => {
    try {
      const patience = name === "tools" ? timeoutMs : Math.min(timeoutMs / 2, LESSER_LIST_TIMEOUT_MS);
      const listed = isOffered(dialect, name) ? await readPages(dialect, name, patience) : [];
      // Otherwise the same list would be in memory twice: as it was stored, and as it was listed again.
      if (!isDeepStrictEqual(listed, lists[name])) lists[name] = listed;
    } catch (error) {
      const diagnosis = diagnoses.listFailed(LISTS[name].method, messageOf(error));
      if (hasCode(error, ErrorCode.methodNotFound)) lists[name] = [];
      else if (name === "tools") throw new ConnectionError(diagnosis, { cause: error });
      else log.note(diagnosis);
    }
  };
  await Promise.all(names.map(read));
  return { introduction: dialect.introduction, lists };
}

function isOffered({ introduction: { capabilities } }: Dialect, name: ListName): boolean {
  // A server that declares nothing at all is more likely careless than empty.
  const declaresNothing = !capabilities.tools && !capabilities.prompts && !capabilities.resources;
  return Boolean(capabilities[LISTS[name].capability]) || (name === "tools" && declaresNothing);
}

async function readPages(dialect: Dialect, name: ListName, timeoutMs: number): Promise<RawJson[]> {
  const items: RawJson[] = [];
  const cursors = new Set<RawJson>();
  for (let params: Fields = new Map(); ; ) {
    const page = await dialect.send({ method: LISTS[name].method, params }, timeoutMs);
    const list = page.get(name);
    if (list?.[0] !== "[") throw new ConnectionError(diagnoses.unreadable(`it has no ${name} array.`));
    for (const item of itemsOf(list)) items.push(item);
    if (Math.max(items.length, cursors.size) > MAX_ITEMS_PER_LIST) throw new ConnectionError(diagnoses.tooMany(name));
    const cursor = page.get("nextCursor");
    if (cursor?.[0] !== '"' || cursors.has(cursor)) return items;
    cursors.add(cursor);
    params = new Map([["cursor", cursor]]);
  }
}
