import { usageError } from "../cli-error.ts";

/** Refuses an `edit` that was given nothing to change. */
export function requireChanges<Changes extends object>(changes: Changes): Changes {
  if (Object.keys(changes).length === 0) throw usageError("Name something to change. --help lists the options.");
  return changes;
}
