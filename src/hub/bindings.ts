import { setImmediate as nextTurn } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import {
  type AvailableTool,
  type Binding,
  type BindingRequest,
  type BindingStatus,
  type BindingView,
  EVERYTHING,
  isRestriction,
} from "../domain/binding.ts";
import { Fault } from "../domain/errors.ts";
import { isExposedName, nameHash, prefixedName, SEPARATOR, trailingHash } from "../domain/names.ts";
import { fieldsOf } from "../protocol/json-reader.ts";
import { decodeString } from "../protocol/raw-json.ts";
import type { Registry } from "./registry.ts";
import type { Entry, ServerTable } from "./server-table.ts";

type Target = Omit<Binding, "options">;

/** Translates between bindings as people write them, by exposed name, and as they are stored, by server and tool. */
export class Bindings {
  constructor(private readonly registry: Registry) {}

  /** One server a turn, so that calls go on while thousands of descriptions are read. */
  async available(): Promise<AvailableTool[]> {
    const tools: AvailableTool[] = [];
    for (const { entries } of this.registry.tables) {
      for (const entry of entries.tools.values()) tools.push(availableTool(entry));
      await nextTurn();
    }
    return tools;
  }

  describe(binding: Binding): BindingView {
    return { ...this.locate(binding), serverId: binding.serverId, ...binding.options };
  }

  /** Throws a 400 that names each orphan, unless it is a restriction that `stored` holds already. */
  resolve(requests: BindingRequest[], stored: readonly Binding[]): Binding[] {
    const keptOrphans = this.restrictingOrphans(stored);
    const bindings = new Map<string, Binding>();
    const orphans: string[] = [];
    for (const { toolName, serverId, status: _, ...options } of requests) {
      const current = this.targetOf(toolName);
      const isSameServer = (target: Target | undefined): boolean => !serverId || target?.serverId === serverId;
      const kept = isRestriction(options) ? keptOrphans.get(toolName)?.find(isSameServer) : undefined;
      const target = current && isSameServer(current) ? current : kept;
      if (!target) {
        orphans.push(toolName);
        continue;
      }
      const key = JSON.stringify([target.serverId, target.rawName]);
      if (!isDeepStrictEqual(bindings.get(key)?.options ?? options, options)) {
        throw new Fault(400, `toolName: ${toolName} is bound twice with different options. Keep one.`);
      }
      bindings.set(key, { ...target, options });
    }
    if (orphans.length === 0) return [...bindings.values()];
    throw new Fault(
      400,
      `toolName: no such tool or server (orphan): ${orphans.join(", ")}. Remove these; /tools/available lists what can be bound.`,
    );
  }

  /** Refuses a new restriction on a tool that does not exist: misspelled, it would leave the real tool open. */
  checkRestrictions(wanted: readonly Binding[], stored: readonly Binding[]): void {
    const kept = this.restrictingOrphans(stored);
    const orphans = [...this.restrictingOrphans(wanted)].flatMap(([name, bindings]) =>
      kept.has(name) ? [] : bindings,
    );
    if (orphans.length === 0) return;
    const names = orphans.map(({ rawName }) => `"${rawName}"`).join(", ");
    throw new Fault(400, `tools: no such tool (orphan): ${names}. Give the server's own name for it, with no prefix.`);
  }

  private restrictingOrphans(stored: readonly Binding[]): Map<string, Binding[]> {
    const byName = new Map<string, Binding[]>();
    for (const binding of stored.filter(({ options }) => isRestriction(options))) {
      const { toolName, status } = this.locate(binding);
      if (status === "orphan") byName.set(toolName, [...(byName.get(toolName) ?? []), binding]);
    }
    return byName;
  }

  private targetOf(toolName: string): Target | undefined {
    if (toolName === EVERYTHING) return { serverId: null, rawName: null };
    const entry = this.registry.find("tools", toolName);
    if (entry) return { serverId: entry.table.source.serverId, rawName: entry.rawName };

    const table = this.registry.tables.find(
      ({ prefix, source }) => source.serverId && toolName.startsWith(prefix + SEPARATOR),
    );
    if (!table) return undefined;
    const { serverId } = table.source;
    const rest = toolName.slice(table.prefix.length + SEPARATOR.length);
    if (rest === EVERYTHING) return { serverId, rawName: null };
    const mayExist = !table.catalog && rest !== "" && isExposedName(toolName);
    return mayExist ? { serverId, rawName: rest, rawNameHash: trailingHash(toolName) } : undefined;
  }

  private locate({ serverId, rawName, rawNameHash }: Binding): Pick<BindingView, "toolName" | "status"> {
    if (serverId === null && rawName === null) return { toolName: EVERYTHING, status: "connected" };
    const table = this.registry.table(serverId);
    const prefix = serverId === null ? undefined : this.registry.prefixOf(serverId);
    if (rawName === null)
      return { toolName: prefix + SEPARATOR + EVERYTHING, status: table ? statusOf(table) : "orphan" };

    const entry =
      table?.toolsByRawName.get(rawName) ??
      (rawNameHash &&
        [...(table?.entries.tools.values() ?? [])].find((tool) => nameHash(tool.rawName) === rawNameHash));
    if (entry) return { toolName: entry.name, status: statusOf(entry.table, entry) };
    const toolName = prefix === undefined ? rawName : prefixedName(prefix, rawName);
    return { toolName, status: table && !table.catalog ? "unavailable" : "orphan" };
  }
}

function availableTool(entry: Entry): AvailableTool {
  const { table, name, rawName, definition } = entry;
  return {
    name,
    rawName,
    source: table.source.kind,
    serverId: table.source.serverId,
    description: decodeString(fieldsOf(definition).get("description")) ?? "",
    definitionBytes: definition.length,
    status: statusOf(table, entry),
  };
}

function statusOf(table: ServerTable, entry?: Entry): BindingStatus {
  if (!(entry ?? table).isAvailable) return "unavailable";
  return table.source.isOnline ? "connected" : "stale";
}
