import { isDeepStrictEqual } from "node:util";
import { Fault } from "../../domain/errors.ts";
import type { PlannedChange } from "../../domain/hub-file.ts";
import { Lookup } from "./lookup.ts";

export interface Named {
  settings: { name: string };
}

/** One kind of thing in a hub file, and how to store it. */
interface Kind<Wanted extends Named, Stored extends Wanted> {
  name: PlannedChange["kind"];
  stored: Stored[];
  wanted: Wanted[];
  /** Two items that share none of these are not the same, and do not clash. */
  keysOf(item: Wanted): string[];
  isSame(wanted: Wanted, stored: Stored): boolean;
  /** What is compared, field by field. */
  fieldsOf(item: Wanted): object;
  /** Throws a `Fault` if it cannot stand beside the others, or take the place of what is stored. */
  check(item: Wanted, others: Wanted[], stored: Stored | undefined): void;
  isPrunable(stored: Stored): boolean;
  insert(wanted: Wanted): Promise<Stored>;
  update(stored: Stored, wanted: Wanted): Promise<Stored>;
  delete(stored: Stored): Promise<void>;
}

/** Makes what is stored of one kind what is wanted. It gives all that there is of that kind afterwards. */
export async function reconcile<Wanted extends Named, Stored extends Wanted>(
  kind: Kind<Wanted, Stored>,
  changes: PlannedChange[],
): Promise<Stored[]> {
  const unmatched = new Set(kind.stored);
  const before = new Lookup<Stored>(kind.keysOf, kind.stored);
  const pairs = kind.wanted.map((wanted) => {
    const stored = before
      .find(kind.keysOf(wanted))
      .find((candidate) => unmatched.has(candidate) && kind.isSame(wanted, candidate));
    if (stored) unmatched.delete(stored);
    return { wanted, stored };
  });
  const note = (action: PlannedChange["action"], { settings }: Named, fields: string[] = []): void => {
    changes.push({ action, kind: kind.name, name: settings.name, fields });
  };

  const result = [...unmatched].filter((stored) => !kind.isPrunable(stored));
  for (const stored of [...unmatched].filter(kind.isPrunable)) {
    await kind.delete(stored);
    note("delete", stored);
  }
  const after = new Lookup<Stored>(kind.keysOf, result);
  for (const { wanted, stored } of pairs) {
    about(kind.name, wanted.settings.name, () => kind.check(wanted, after.find(kind.keysOf(wanted)), stored));
    const fields = stored ? differences(kind.fieldsOf(stored), kind.fieldsOf(wanted)) : [];
    let current = stored;
    if (!current || fields.length > 0) {
      note(stored ? "update" : "create", wanted, fields);
      current = await (stored ? kind.update(stored, wanted) : kind.insert(wanted));
    }
    result.push(current);
    after.add(current);
  }
  return result;
}

/** Says which entry of the file a fault is about. */
export function about<Result>(kind: string, name: string, task: () => Result): Result {
  try {
    return task();
  } catch (error) {
    throw error instanceof Fault
      ? new Fault(error.status, `${kind} "${name}": ${error.message} Nothing was changed.`)
      : error;
  }
}

function differences(before: object, after: object): string[] {
  const old = new Map(Object.entries(before));
  return Object.entries(after).flatMap(([field, value]) => (isDeepStrictEqual(old.get(field), value) ? [] : field));
}
