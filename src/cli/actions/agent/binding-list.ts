import {
  type BindingOptions,
  type BindingRequest,
  type BindingView,
  EVERYTHING,
  isRestriction,
} from "../../../domain/binding.ts";

export type Target = Pick<BindingView, "toolName" | "serverId">;

type Entry = Target & Partial<BindingView>;

/** An agent's bindings while a command changes them. */
export class BindingList {
  /** Grants of tools that are gone. The hub would refuse to take them back. */
  readonly dropped: BindingView[];
  private bindings: Entry[];

  constructor(stored: BindingView[]) {
    this.dropped = stored.filter(isDeadGrant);
    this.bindings = stored.filter((binding) => !isDeadGrant(binding));
  }

  get requests(): BindingRequest[] {
    return this.bindings;
  }

  /** Options that the binding has already, such as approval, stay unless `options` names them. */
  grant(target: Target, options: BindingOptions): void {
    const { enabled: _, ...kept } = { ...target, ...this.take(target) };
    const overrule = this.inherited(target) === "denied" ? { enabled: true } : {};
    this.bindings.push({ ...kept, ...overrule, ...options });
  }

  /** Leaves the agent without the target. Under a wildcard that takes a denial, as removing a binding would not do. */
  revoke(target: Target): void {
    if (this.dropped.some((binding) => isSame(binding, target))) return;
    const own = this.take(target);
    if (isServer(target)) {
      this.bindings = this.bindings.filter(
        ({ serverId, enabled }) => serverId !== target.serverId || enabled === false,
      );
    }
    const isDeniedForAll = target.toolName === EVERYTHING && own?.enabled === false;
    if (isDeniedForAll || this.inherited(target) === "granted")
      this.bindings.push({ ...(own ?? target), enabled: false });
  }

  private take(target: Target): Entry | undefined {
    const own = this.bindings.find((binding) => isSame(binding, target));
    this.bindings = this.bindings.filter((binding) => binding !== own);
    return own;
  }

  /** What the wildcards above the target say of it. */
  private inherited(target: Target): "granted" | "denied" | undefined {
    const above = [
      this.bindings.find((binding) => isServer(binding) && binding.serverId === target.serverId),
      this.bindings.find(({ toolName }) => toolName === EVERYTHING),
    ].filter((binding) => binding !== undefined);
    if (above.length === 0) return undefined;
    return above.find(({ enabled }) => enabled !== undefined)?.enabled === false ? "denied" : "granted";
  }
}

export function isDeadGrant(binding: BindingView): boolean {
  return binding.status === "orphan" && !isRestriction(binding);
}

function isServer({ toolName }: Target): boolean {
  return toolName.endsWith("__*");
}

function isSame(one: Target, other: Target): boolean {
  return one.toolName === other.toolName && one.serverId === other.serverId;
}
