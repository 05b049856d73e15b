import { Emitter } from "../domain/emitter.ts";
import { bareName } from "../domain/names.ts";
import type { ServerSettings } from "../domain/server.ts";
import type { Catalog, ListName } from "../protocol/catalog.ts";
import type { AcceptedTools } from "./accepted-tools.ts";
import { builtins } from "./builtins.ts";
import { CURRENT_TIME } from "./current-time.ts";
import { CALL_TOOL, SEARCH_TOOLS } from "./search-mode.ts";
import { type ClaimBareName, type Entry, ServerTable } from "./server-table.ts";
import type { Source } from "./source.ts";

const NAMED_LISTS = ["tools", "prompts"] as const;

/** The current table of every source, and the way from an exposed name to its entry. */
export class Registry {
  readonly changed = new Emitter();
  /** A server has taken bare names, which must be remembered. */
  readonly claimed = new Emitter<{ serverId: string; claims: string[] }>();
  /** A server's table has given way to another, or to none if the server was deleted. */
  readonly replaced = new Emitter<{ serverId: string; before: ServerTable; after: ServerTable | undefined }>();
  /** Grows with every change, so that whatever was derived can tell that it is out of date. */
  revision = 0;
  private readonly byServer = new Map<string | null, ServerTable>();
  private readonly byName = { tools: new Map<string, Entry>(), prompts: new Map<string, Entry>() };

  constructor(
    /** The server that holds each bare name, null standing for the hub. A claim lasts as long as its server exists. */
    private readonly claims: Map<string, string | null>,
    private readonly deletedPrefixes: Map<string, string>,
    private readonly accepted: AcceptedTools,
  ) {
    accepted.changed.on((serverId) => this.reinstall(this.byServer.get(serverId)));
    for (const name of [SEARCH_TOOLS, CALL_TOOL]) claims.set(claimOn("tools", name), null);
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
    const claims: string[] = [];
    const claimBareName: ClaimBareName = (list, rawName) => {
      const name = bareName(rawName);
      if (name === undefined) return undefined;
      const claim = claimOn(list, name);
      // A built-in tool that is new in this release wins over a server that had its name before.
      if (!this.claims.has(claim) || serverId === null) {
        this.claims.set(claim, serverId);
        claims.push(claim);
      }
      return this.claims.get(claim) === serverId ? name : undefined;
    };
    const before = this.byServer.get(serverId);
    const accepted = serverId === null ? undefined : this.accepted.forNextTable(serverId, settings, before);
    const table = new ServerTable(source, settings, catalog, claimBareName, accepted);
    this.unlist(serverId);
    this.byServer.set(serverId, table);
    for (const list of NAMED_LISTS) for (const [name, entry] of table.entries[list]) this.byName[list].set(name, entry);
    if (serverId !== null && claims.length > 0) this.claimed.emit({ serverId, claims });
    if (serverId !== null && before) this.replaced.emit({ serverId, before, after: table });
    this.announce();
  }

  remove(serverId: string): void {
    const before = this.byServer.get(serverId);
    if (before) this.replaced.emit({ serverId, before, after: undefined });
    this.accepted.forget(serverId);
    this.deletedPrefixes.set(serverId, this.prefixOf(serverId) ?? "");
    this.unlist(serverId);
    this.byServer.delete(serverId);
    const freed = [...this.claims].filter(([, holder]) => holder === serverId);
    for (const [claim] of freed) this.claims.delete(claim);
    const heirs = freed.length > 0 ? this.tables.filter(({ settings }) => !settings.prefixTools) : [];
    for (const heir of heirs) this.reinstall(heir);
    this.announce();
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
