import { isDeepStrictEqual } from "node:util";
import { Emitter } from "../domain/emitter.ts";
import type { Catalog } from "../protocol/catalog.ts";
import type { Listing } from "../store/catalog-rows.ts";
import { now } from "../store/database.ts";
import type { ServerRows } from "../store/server-rows.ts";
import type { ToolChanges } from "./tool-changes.ts";
import type { Writes } from "./writes.ts";

export interface CatalogParts {
  rows: ServerRows;
  writes: Writes;
  toolChanges: ToolChanges;
}

/** The lists of one server that agents are offered: its connection's, or the stored ones while it has none. */
export class ServerCatalog {
  readonly changed = new Emitter();
  offered: Catalog | undefined;
  /** What this replica's own connection listed last. */
  own: Catalog | undefined;
  seenTime: string | null = null;
  /** The stored catalog that this replica saw last. */
  stored: Pick<Listing, "catalog" | "stamp"> | undefined;
  private isClosed = false;

  constructor(
    private readonly serverId: string,
    private readonly parts: CatalogParts,
  ) {}

  /** Takes what an earlier run, another replica or a backup has stored. */
  adopt(listing: Listing | undefined): void {
    if (!listing) return;
    this.stored = listing;
    this.seenTime = listing.seenTime;
    this.offer(listing.catalog);
  }

  /** Offers agents what this replica's own connection has listed, stores it, and says whether it was new. */
  publishOwn(): boolean {
    const { own, serverId } = this;
    if (!own || this.isClosed) return false;
    const { rows, writes } = this.parts;
    const seenTime = now();
    this.seenTime = seenTime;
    const isNew = this.offer(own);
    if (isNew) writes.runInBackground(`the tools of server ${serverId}`, () => this.store(own, seenTime));
    else
      writes.inBackground(`when server ${serverId} was listed`, () => rows.catalogs.saveSeenTime(serverId, seenTime));
    return isNew;
  }

  /** The server has been deleted, so nothing more is offered or stored. */
  close(): void {
    this.isClosed = true;
  }

  private async store(catalog: Catalog, seenTime: string): Promise<void> {
    if (this.isClosed) return;
    const before = this.stored?.catalog;
    // Catching up with other replicas, just before this, may have brought an older one, or this very one.
    if (catalog === this.own) this.offer(catalog);
    if (isDeepStrictEqual(catalog, before)) return;
    if (before) await this.parts.toolChanges.record(this.serverId, before, catalog);
    this.stored = { catalog, stamp: await this.parts.rows.catalogs.save(this.serverId, catalog, seenTime) };
  }

  /** Says whether it differs from the one before. */
  private offer(catalog: Catalog): boolean {
    if (this.isClosed || isDeepStrictEqual(catalog, this.offered)) return false;
    this.offered = catalog;
    this.changed.emit();
    return true;
  }
}
