import { Fault } from "../domain/errors.ts";
import { nameKey } from "../domain/names.ts";

/** Refuses a name that is missing, or that one of `others` has in any case. */
export function checkName(kind: string, name: string, others: readonly { settings: { name: string } }[]): void {
  if (name === "") throw new Fault(400, `name: required. Give the ${kind} a name.`);
  const key = nameKey(name);
  const holder = others.find(({ settings }) => nameKey(settings.name) === key);
  if (holder) throw new Fault(409, `name: the ${kind} "${holder.settings.name}" already exists. Choose another name.`);
}
