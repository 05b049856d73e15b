import type { BindingOptions, BindingView } from "../../../src/domain/binding.ts";

/** An agent's bindings while they are being edited, by the name that each binds. */
export type Selection = ReadonlyMap<string, Grant>;

interface Grant extends BindingOptions {
  serverId: string | null;
}

/** Something that can be bound: everything, a server as a whole, or a tool. */
export interface Target {
  name: string;
  serverId: string | null;
  /** The wildcards that cover it, the widest first. */
  wildcards: string[];
}

export interface Edit {
  before: Selection;
  after: Selection;
}

type Option = "approval" | "returnDirect";

export const EVERYTHING: Target = { name: "*", serverId: null, wildcards: [] };

export function selectionOf(bindings: BindingView[]): Selection {
  const living = bindings.filter(({ status }) => status !== "orphan");
  return new Map(living.map(({ toolName, status: _, ...grant }) => [toolName, grant]));
}

export function bindingsOf(selection: Selection): Omit<BindingView, "status">[] {
  return [...selection].map(([toolName, grant]) => ({ toolName, ...grant }));
}

/** Makes an edit again on what is stored by now, so that it undoes nobody else's change and revives no orphan. */
export function withEdit(stored: Selection, { before, after }: Edit): Selection {
  const next = new Map(stored);
  for (const name of before.keys()) if (!after.has(name)) next.delete(name);
  for (const [name, grant] of after) if (grant !== before.get(name)) next.set(name, grant);
  return next;
}

/** The options under which the target is granted, if it is. This is the hub's rule: the most specific binding wins. */
export function granted(selection: Selection, { name, wildcards }: Target): BindingOptions | undefined {
  const options = stated(selection, [...wildcards, name]);
  return options?.enabled === false ? undefined : options;
}

/** Grants or takes away the target. Taking away a wildcard also takes whatever was picked under it. */
export function withGrant(selection: Selection, target: Target, isGranted: boolean): Selection {
  const next = isGranted ? new Map(selection) : withoutPicksUnder(selection, target);
  const inherited = stated(selection, target.wildcards);
  const isInherited = inherited !== undefined && inherited.enabled !== false;
  const { enabled: _, ...own } = selection.get(target.name) ?? { serverId: target.serverId };

  if (isGranted !== isInherited) next.set(target.name, inherited ? { ...own, enabled: isGranted } : own);
  else if (isGranted && statesOptions(own)) next.set(target.name, own);
  else next.delete(target.name);
  return next;
}

/** Sets an option of a granted target, and states it only if a wildcard does not say the same already. */
export function withOption(selection: Selection, target: Target, option: Option, isOn: boolean): Selection {
  const next = new Map(selection);
  const inherited = stated(selection, target.wildcards);
  const own: Grant = { serverId: target.serverId, ...selection.get(target.name), [option]: isOn };
  if (isOn === Boolean(inherited?.[option])) delete own[option];
  if (inherited && !statesOptions(own)) next.delete(target.name);
  else next.set(target.name, own);
  return next;
}

/** A pick that needs approval becomes a denial, so that granting the wildcard again cannot let it run unasked. */
function withoutPicksUnder(selection: Selection, { name, serverId }: Target): Map<string, Grant> {
  const next = new Map(selection);
  if (!name.endsWith("*")) return next;
  for (const [other, grant] of selection) {
    if (name !== EVERYTHING.name && grant.serverId !== serverId) continue;
    if (grant.approval || grant.enabled === false) next.set(other, { ...grant, enabled: false });
    else next.delete(other);
  }
  return next;
}

function stated(selection: Selection, names: string[]): BindingOptions | undefined {
  let options: BindingOptions | undefined;
  for (const name of names) {
    const grant = selection.get(name);
    if (grant) options = options ? { ...options, ...grant } : grant;
  }
  return options;
}

function statesOptions(grant: Grant): boolean {
  return Object.keys(grant).some((key) => key !== "serverId");
}
