import { Emitter } from "../domain/emitter.ts";
import { bareName } from "../domain/names.ts";
import type { ServerSettings } from "../domain/server.ts";
import type { Catalog, ListName } from "../protocol/catalog.ts";
import type { AcceptedTools } from "./accepted-tools.ts";
import type { BareNames } from "./bare-names.ts";
import { builtins } from "./builtins.ts";
import { CURRENT_TIME } from "./current-time.ts";
import { CALL_TOOL, SEARCH_TOOLS } from "./search-mode.ts";
import { type ClaimBareName, type Entry, ServerTable } from "./server-table.ts";
import type { Source } from "./source.ts";

const NAMED_LISTS = ["tools", "prompts"] as const;

/** The current table of every source, and the way from an exposed name to its entry. */
export class Registry {
  readonly changed = new Emitter();
  /** Grows with every change, so that whatever was derived can tell that it is out of date. */
  revision = 0;
  private readonly byServer = new Map<string | null, ServerTable>();
  private readonly byName = { tools: new Map<string, Entry>(), prompts: new Map<string, Entry>() };

  constructor(
    readonly bareNames: BareNames,
    private deletedPrefixes: Map<string, string>,
    readonly accepted: AcceptedTools,
  ) {
    accepted.changed.on((serverId) => this.reinstall(this.byServer.get(serverId)));
    for (const name of [SEARCH_TOOLS, CALL_TOOL]) bareNames.claim(claimOn("tools", name), null);
    const { source, settings, catalog } = builtins([CURRENT_TIME]);
    this.install(source, settings, catalog);
  }

  /** In the order in which their servers were made. */
  get tables(): ServerTable[] {
    return [...this.byServer.values()];
  }

  table(serverId: string | null): ServerTable | undefined {
    return this.byServer.get(serverId);
  }

  /** Also of a server that has been deleted. */
  prefixOf(serverId: string): string | undefined {
    return this.byServer.get(serverId)?.prefix ?? this.deletedPrefixes.get(serverId);
  }

  find(list: "tools" | "prompts", name: string): Entry | undefined {
    return this.byName[list].get(name);
  }

  install(source: Source, settings: ServerSettings, catalog: Catalog | undefined): void {
    const { serverId } = source;
    const claimBareName: ClaimBareName = (list, rawName) => {
      const name = bareName(rawName);
      return name !== undefined && this.bareNames.claim(claimOn(list, name), serverId) ? name : undefined;
    };
    const accepted = serverId === null ? undefined : this.accepted.of(serverId, settings);
    const table = new ServerTable(source, settings, catalog, claimBareName, accepted);
    this.unlist(serverId);
    this.byServer.set(serverId, table);
    for (const list of NAMED_LISTS) for (const [name, entry] of table.entries[list]) this.byName[list].set(name, entry);
    this.announce();
  }

  remove(serverId: string): void {
    this.deletedPrefixes.set(serverId, this.prefixOf(serverId) ?? "");
    this.unlist(serverId);
    this.byServer.delete(serverId);
    if (this.bareNames.release(serverId)) this.reinstallBare();
    this.announce();
  }

  /** Takes the names as the database has them, so that every replica gives each to the same server. */
  adoptNames(claims: Map<string, string>, deletedPrefixes: Map<string, string>): void {
    this.deletedPrefixes = deletedPrefixes;
    if (this.bareNames.adopt(claims)) this.reinstallBare();
  }

  private reinstallBare(): void {
    for (const table of this.tables) if (!table.settings.prefixTools) this.reinstall(table);
  }

  private reinstall(table: ServerTable | undefined): void {
    if (table) this.install(table.source, table.settings, table.catalog);
  }

  private unlist(serverId: string | null): void {
    const table = this.byServer.get(serverId);
    for (const list of NAMED_LISTS) {
      // When two servers trade names in one change, the other may have taken this one already.
      for (const [name, entry] of table?.entries[list] ?? [])
        if (this.find(list, name) === entry) this.byName[list].delete(name);
    }
  }

  private announce(): void {
    this.revision++;
    this.changed.emit();
  }
}

function claimOn(list: ListName, name: string): string {
  return `${list} ${name}`;
}
