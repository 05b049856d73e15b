import { LRUCache } from "lru-cache";
import type { AccessRules } from "../domain/access-rules.ts";
import { decode } from "../protocol/raw-json.ts";
import type { SearchableTool, ToolIndex } from "../search/tool-index.ts";
import type { Offers } from "./offers.ts";
import type { Entry, ServerTable } from "./server-table.ts";

const MAX_INDEXED_TOOLS = 40_000;

type Indexed = SearchableTool & { exposedName: string };

/** Searches an agent's tools. Agents that have tools of the same servers share one index, made on first use. */
export class ToolSearch {
  private readonly indexes = new LRUCache<string, Promise<ToolIndex<Indexed>>>({ maxSize: MAX_INDEXED_TOOLS });

  constructor(private readonly offers: Pick<Offers, "granted" | "findTool">) {}

  /** The rules are read again once the index is there, since they may have changed while it was being made. */
  async find(currentRules: () => AccessRules, query: string, limit: number): Promise<Entry[]> {
    const { sections } = this.offers.granted(currentRules(), "tools");
    const index = await this.indexOf(sections.flatMap(({ entries }) => entries[0]?.table ?? []));
    const rules = currentRules();
    const entryOf = (name: string): Entry | undefined => this.offers.findTool(rules, name)?.entry;
    const ranked = index.search(query, limit, ({ exposedName }) => entryOf(exposedName) !== undefined);
    const names = new Set([query.trim(), ...ranked.map(({ exposedName }) => exposedName)]);
    return [...names].flatMap((name) => entryOf(name) ?? []).slice(0, limit);
  }

  private indexOf(tables: ServerTable[]): Promise<ToolIndex<Indexed>> {
    const key = tables.map((table) => table.sections.tools.digest + serverText(table)).join();
    const known = this.indexes.get(key);
    if (known) return known;
    const index = import("../search/tool-index.ts").then(({ ToolIndex }) => ToolIndex.build(searchableTools(tables)));
    const size = tables.reduce((sum, { sections }) => sum + sections.tools.entries.length, 1);
    this.indexes.set(key, index, { size: Math.min(size, MAX_INDEXED_TOOLS) });
    return index;
  }
}

function* searchableTools(tables: ServerTable[]): Iterable<Indexed> {
  for (const table of tables) {
    const server = serverText(table);
    for (const { name, definition } of table.sections.tools.entries) {
      yield { ...(decode(definition) as Omit<SearchableTool, "server">), server, exposedName: name };
    }
  }
}

function serverText({ prefix, settings }: ServerTable): string {
  return `${prefix} ${settings.name} ${settings.description ?? ""}`;
}
