import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { AccessRules } from "../domain/access-rules.ts";
import type { BindingOptions } from "../domain/binding.ts";
import { MIB } from "../domain/limits.ts";
import type { ListName } from "../protocol/catalog.ts";
import type { RawJson } from "../protocol/raw-json.ts";
import type { Era } from "../protocol/revisions.ts";
import type { Registry } from "./registry.ts";
import { searchModeTable } from "./search-mode.ts";
import { Section } from "./section.ts";
import type { Entry, ServerTable } from "./server-table.ts";
import { ToolSearch } from "./tool-search.ts";

const WRITTEN_LISTS_BYTES = 32 * MIB;

export interface Grant {
  entry: Entry;
  options: BindingOptions;
}

/** One of an agent's lists as it stands. */
export interface Offer {
  sections: Section<Entry>[];
  /** Changes when, and only when, the list does. */
  digest: string;
}

interface Derived {
  revision: number;
  offers: Partial<Record<ListName, Offer>>;
  /** For the servers of which the rules grant only some tools. */
  selections: WeakMap<ServerTable, Section<Entry>>;
}

/** What an agent's rules give it from the registry. Lists are built on first use, and their text is shared. */
export class Offers {
  private readonly derived = new WeakMap<AccessRules, Derived>();
  private readonly written = new LRUCache<string, string>({
    maxSize: WRITTEN_LISTS_BYTES,
    sizeCalculation: (text, key) => text.length + key.length,
  });

  /** The two tools that stand in for the list in search mode. */
  private readonly searchTools: ServerTable;

  constructor(
    private readonly registry: Registry,
    rulesOf: (agentId: string) => AccessRules,
  ) {
    this.searchTools = searchModeTable(new ToolSearch(this), rulesOf);
  }

  /** Decides whether an agent has a tool: for listing and for calling, on every interface. */
  grant(rules: AccessRules, entry: Entry | undefined): Grant | undefined {
    const options = entry?.isAvailable ? rules.forTool(entry.table.source.serverId, entry.rawName) : undefined;
    return entry && options && { entry, options };
  }

  findTool(rules: AccessRules, name: string): Grant | undefined {
    const searchTool = rules.toolMode === "search" ? this.searchTools.entries.tools.get(name) : undefined;
    if (!searchTool) return this.grant(rules, this.registry.find("tools", name));
    return this.granted(rules, "tools").sections.length > 0 ? { entry: searchTool, options: {} } : undefined;
  }

  findPrompt(rules: AccessRules, name: string): Entry | undefined {
    const entry = this.registry.find("prompts", name);
    return entry && this.grantsWhole(rules, entry.table) ? entry : undefined;
  }

  /** The servers whose prompts and resources the agent gets. */
  wholeServers(rules: AccessRules): ServerTable[] {
    return this.registry.tables.filter((table) => this.grantsWhole(rules, table));
  }

  /** A list as the agent is shown it. */
  offer(rules: AccessRules, list: ListName): Offer {
    const granted = this.granted(rules, list);
    const isSearched = list === "tools" && rules.toolMode === "search" && granted.sections.length > 0;
    return isSearched ? offerOf([this.searchTools.sections.tools]) : granted;
  }

  /** All of a list that the agent may use, shown or not. */
  granted(rules: AccessRules, list: ListName): Offer {
    const derived = this.derivedFor(rules);
    derived.offers[list] ??= offerOf(
      list === "tools"
        ? this.registry.tables.flatMap((table) => this.toolsFrom(table, rules, derived) ?? [])
        : this.wholeServers(rules).map((table) => table.sections[list]),
    );
    return derived.offers[list];
  }

  /** The definitions of an offer, as a JSON array. */
  write({ sections, digest }: Offer, era: Era): RawJson {
    const writeSection = (section: Section): string =>
      this.remember(`${era} ${section.digest}`, () => section.write(era));
    return this.remember(`${era} ${digest}`, () => `[${sections.map(writeSection).join(",")}]`) as RawJson;
  }

  /** The instructions of the servers that the agent has anything from, each under its prefix. */
  instructions(rules: AccessRules): string | undefined {
    const withTools = new Set(this.granted(rules, "tools").sections.map(({ entries }) => entries[0]?.table));
    const parts = this.registry.tables
      .filter(
        (table) => table.catalog?.introduction.instructions && (withTools.has(table) || this.grantsWhole(rules, table)),
      )
      .map(({ prefix, catalog }) => `## ${prefix}\n\n${catalog?.introduction.instructions}`);
    return parts.join("\n\n") || undefined;
  }

  private grantsWhole(rules: AccessRules, table: ServerTable): boolean {
    return table.isAvailable && rules.grantsServer(table.source.serverId);
  }

  private toolsFrom(table: ServerTable, rules: AccessRules, { selections }: Derived): Section<Entry> | undefined {
    const all = table.sections.tools;
    // With no rule for any single tool, what holds for one of them holds for all.
    if (!rules.singlesOutTools(table.source.serverId)) return this.grant(rules, all.entries[0]) && all;
    const selection =
      selections.get(table) ??
      new Section(
        "tools",
        all.entries.filter((entry) => this.grant(rules, entry)),
      );
    selections.set(table, selection);
    return selection;
  }

  private derivedFor(rules: AccessRules): Derived {
    const { revision } = this.registry;
    const known = this.derived.get(rules);
    if (known?.revision === revision) return known;
    const derived = { revision, offers: {}, selections: known?.selections ?? new WeakMap() };
    this.derived.set(rules, derived);
    return derived;
  }

  private remember(key: string, write: () => string): string {
    const known = this.written.get(key);
    if (known !== undefined) return known;
    const text = write();
    this.written.set(key, text);
    return text;
  }
}

function offerOf(candidates: Section<Entry>[]): Offer {
  const sections = candidates.filter(({ entries }) => entries.length > 0);
  return { sections, digest: hash("sha256", sections.map(({ digest }) => digest).join(), "base64") };
}
