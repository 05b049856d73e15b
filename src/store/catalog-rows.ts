import { type Kysely, sql } from "kysely";
import type { Catalog } from "../protocol/catalog.ts";
import type { Database } from "./database.ts";

interface Tables {
  catalogs: { server_id: string; sealed_catalog: string; seen_time: string };
}

type Db = Kysely<Tables>;

export interface Listing {
  catalog: Catalog;
  seenTime: string;
  /** Differs for each saving of a catalog. */
  stamp: string;
}

/** A sealed value starts with its random nonce. The database cuts it out: a slice made here would keep the whole. */
const STAMP = sql<string>`substr(sealed_catalog, 1, 16)`.as("stamp");

/** What each server offers. It is sealed, since a server may write its secrets into a description. */
export class CatalogRows {
  constructor(private readonly database: Database) {}

  /** By server. */
  async stamps(): Promise<Map<string, string>> {
    const rows = await this.database.read<Tables>().selectFrom("catalogs").select(["server_id", STAMP]).execute();
    return new Map(rows.map(({ server_id, stamp }) => [server_id, stamp]));
  }

  async listingOf(serverId: string): Promise<Listing | undefined> {
    const query = this.database.read<Tables>().selectFrom("catalogs").selectAll().select(STAMP);
    const row = await query.where("server_id", "=", serverId).executeTakeFirst();
    if (!row) return undefined;
    const catalog = this.database.vault.read<Catalog>(`catalog ${serverId}`, row.sealed_catalog);
    return { catalog, seenTime: row.seen_time, stamp: row.stamp };
  }

  /** Gives its stamp. */
  async save(serverId: string, catalog: Catalog, seenTime: string): Promise<string> {
    const columns = { sealed_catalog: this.database.vault.seal(`catalog ${serverId}`, catalog), seen_time: seenTime };
    const { stamp } = await this.database.write((db: Db) =>
      db
        .insertInto("catalogs")
        .values({ server_id: serverId, ...columns })
        .onConflict((conflict) => conflict.column("server_id").doUpdateSet(columns))
        .returning(STAMP)
        .executeTakeFirstOrThrow(),
    );
    return stamp;
  }

  async saveSeenTime(serverId: string, seenTime: string): Promise<void> {
    await this.database.write((db: Db) =>
      db.updateTable("catalogs").set({ seen_time: seenTime }).where("server_id", "=", serverId).execute(),
    );
  }

  async forget(serverId: string): Promise<void> {
    await this.database.write((db: Db) => db.deleteFrom("catalogs").where("server_id", "=", serverId).execute());
  }
}
