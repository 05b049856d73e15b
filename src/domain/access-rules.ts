import type { AgentSettings } from "./agent.ts";
import type { Binding, BindingOptions } from "./binding.ts";
import { nameHash } from "./names.ts";

interface ServerRules {
  whole?: BindingOptions;
  byName?: Map<string, BindingOptions>;
  byHash?: Map<string, BindingOptions>;
}

/** An agent's bindings, arranged for lookup. Every decision on what an agent may use is made here. */
export class AccessRules {
  private readonly everything: BindingOptions | undefined;
  private readonly servers = new Map<string | null, ServerRules>();

  constructor(
    bindings: readonly Binding[],
    readonly toolMode: AgentSettings["toolMode"] = "all",
  ) {
    for (const { serverId, rawName, rawNameHash, options } of bindings) {
      if (serverId === null && rawName === null) {
        this.everything = options;
        continue;
      }
      const rules: ServerRules = this.servers.get(serverId) ?? {};
      this.servers.set(serverId, rules);
      if (rawName === null) rules.whole = options;
      else rules.byName = (rules.byName ?? new Map()).set(rawName, options);
      if (rawNameHash) rules.byHash = (rules.byHash ?? new Map()).set(rawNameHash, options);
    }
  }

  /** The options under which a tool is granted, each from the most specific binding that states it. */
  forTool(serverId: string | null, rawName: string): BindingOptions | undefined {
    const rules = this.servers.get(serverId);
    const own = rules?.byName?.get(rawName) ?? rules?.byHash?.get(nameHash(rawName));
    return granted(this.everything, rules?.whole, own);
  }

  /** Whether the server is granted as a whole, which brings its prompts and resources. */
  grantsServer(serverId: string | null): boolean {
    return granted(this.everything, this.servers.get(serverId)?.whole, undefined) !== undefined;
  }

  /** Whether some of the server's tools have rules of their own. */
  singlesOutTools(serverId: string | null): boolean {
    return this.servers.get(serverId)?.byName !== undefined;
  }
}

function granted(
  everything: BindingOptions | undefined,
  server: BindingOptions | undefined,
  tool: BindingOptions | undefined,
): BindingOptions | undefined {
  if (!everything && !server && !tool) return undefined;
  const options = { ...everything, ...server, ...tool };
  return options.enabled === false ? undefined : options;
}
