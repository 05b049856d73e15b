import { type Generated, type Kysely, type Selectable, sql } from "kysely";
import { toolPrefixOf } from "../domain/names.ts";
import { DEFAULT_SERVER_SETTINGS, type ServerHealth, type ServerSettings, type ServerView } from "../domain/server.ts";
import type { Catalog } from "../protocol/catalog.ts";
import { byName } from "../protocol/named-definitions.ts";
import { byId, type Database, now } from "./database.ts";
import { ToolRows } from "./tool-rows.ts";

interface Tables {
  servers: {
    id: string;
    name: string;
    tool_prefix: string;
    builtin: number;
    managed_by: ServerView["managedBy"];
    deleted: Generated<number>;
    sealed_settings: string | null;
    last_status: Generated<string>;
    last_error: string | null;
    last_connected_time: string | null;
    tool_count: Generated<number>;
    create_time: string;
    update_time: string;
  };
  catalogs: { server_id: string; sealed_catalog: string; seen_time: string };
  bare_names: { name: string; server_id: string };
}

type Db = Kysely<Tables>;

export interface ServerRecord extends Pick<ServerView, "id" | "builtin" | "managedBy" | "createTime" | "updateTime"> {
  settings: ServerSettings;
}

export interface StoredServer {
  record: ServerRecord;
  lastConnectedTime: string | null;
  /** Left out if there is none, or if the reader has it already. */
  listing?: Listing;
}

export interface Listing {
  catalog: Catalog;
  seenTime: string;
  /** Differs for each saving of a catalog. */
  stamp: string;
}

/** A sealed value starts with its random nonce. */
const STAMP_LENGTH = 16;

/** Servers and what they offer. A catalog is sealed too, since a server may write its secrets into a description. */
export class ServerRows {
  constructor(private readonly database: Database) {}

  async all(knownStamp: (id: string) => string | undefined = () => undefined): Promise<StoredServer[]> {
    const rows = await this.database
      .read<Tables>()
      .selectFrom("servers")
      .leftJoin("catalogs", "catalogs.server_id", "servers.id")
      .selectAll("servers")
      .select(sql<string | null>`substr(sealed_catalog, 1, ${sql.lit(STAMP_LENGTH)})`.as("stamp"))
      .where("deleted", "=", 0)
      .execute();
    const servers: StoredServer[] = [];
    for (const row of rows.sort(byId)) {
      const listing = row.stamp && row.stamp !== knownStamp(row.id) ? await this.listingOf(row.id) : undefined;
      servers.push({ record: this.recordOf(row), lastConnectedTime: row.last_connected_time, listing });
    }
    return servers;
  }

  async records(): Promise<ServerRecord[]> {
    const rows = await this.database
      .read<Tables>()
      .selectFrom("servers")
      .selectAll()
      .where("deleted", "=", 0)
      .execute();
    return rows.sort(byId).map((row) => this.recordOf(row));
  }

  /** The last prefix of each deleted server, by its id. */
  async deletedPrefixes(): Promise<Map<string, string>> {
    const query = this.database.read<Tables>().selectFrom("servers").select(["id", "tool_prefix"]);
    const rows = await query.where("deleted", "=", 1).execute();
    return new Map(rows.map((row) => [row.id, row.tool_prefix]));
  }

  /** The server that holds each bare name. */
  async bareNames(): Promise<Map<string, string>> {
    const rows = await this.database.read<Tables>().selectFrom("bare_names").selectAll().execute();
    return new Map(rows.map((row) => [row.name, row.server_id]));
  }

  insert(settings: ServerSettings, origin: Pick<ServerRecord, "builtin" | "managedBy">): Promise<ServerRecord> {
    return this.database.writeNew("server", async (db: Db, id) => {
      const record = { id, settings, ...origin, createTime: now(), updateTime: now() };
      const row = { id, builtin: Number(origin.builtin), managed_by: origin.managedBy, create_time: record.createTime };
      await db
        .insertInto("servers")
        .values({ ...row, ...this.settingsColumns(record) })
        .execute();
      return record;
    });
  }

  /** A review begins with the stored tools accepted, in the same transaction, so that every replica starts from those. */
  async update(before: ServerRecord, settings: ServerSettings): Promise<ServerRecord> {
    const record = { ...before, settings, updateTime: now() };
    await this.database.atomically(async (transaction) => {
      const db: Db = transaction.read();
      await db.updateTable("servers").set(this.settingsColumns(record)).where("id", "=", record.id).execute();
      if (before.settings.toolChanges === "review" || settings.toolChanges === "accept") return;
      const listing = await new ServerRows(transaction).listingOf(record.id);
      await new ToolRows(transaction).saveAccepted(record.id, byName("tools", listing?.catalog.lists.tools));
    });
    return record;
  }

  /** The row stays, so that bindings to the server can still be named. */
  async markDeleted(id: string): Promise<void> {
    await this.database.atomically(async (transaction) => {
      const db: Db = transaction.read();
      const erased = {
        deleted: 1,
        sealed_settings: null,
        last_status: "disconnected",
        last_error: null,
        update_time: now(),
      };
      await db.updateTable("servers").set(erased).where("id", "=", id).execute();
      await db.deleteFrom("catalogs").where("server_id", "=", id).execute();
      await db.deleteFrom("bare_names").where("server_id", "=", id).execute();
      await new ToolRows(transaction).forget(id);
    });
    await this.database.eraseLeftovers();
  }

  async saveHealth(id: string, health: ServerHealth, toolCount: number): Promise<void> {
    const { lastStatus: last_status, lastError: last_error, lastConnectedTime: last_connected_time } = health;
    const columns = { last_status, last_error, last_connected_time, tool_count: toolCount };
    await this.database.write((db: Db) =>
      db.updateTable("servers").set(columns).where("id", "=", id).where("deleted", "=", 0).execute(),
    );
  }

  /** Gives its stamp. */
  async saveCatalog(id: string, catalog: Catalog, seenTime: string): Promise<string> {
    const columns = {
      sealed_catalog: this.database.vault.seal(`catalog ${id}`, catalog),
      seen_time: seenTime,
    };
    await this.database.write((db: Db) =>
      db
        .insertInto("catalogs")
        .values({ server_id: id, ...columns })
        .onConflict((conflict) => conflict.column("server_id").doUpdateSet(columns))
        .execute(),
    );
    return columns.sealed_catalog.slice(0, STAMP_LENGTH);
  }

  async saveSeenTime(id: string, seenTime: string): Promise<void> {
    await this.database.write((db: Db) =>
      db.updateTable("catalogs").set({ seen_time: seenTime }).where("server_id", "=", id).execute(),
    );
  }

  /** Takes each name with its server. One that is held already stays with its holder. */
  async claimBareNames(claims: [string, string][]): Promise<void> {
    await this.database.write(async (db: Db) => {
      for (let start = 0; start < claims.length; start += 1000) {
        const rows = claims.slice(start, start + 1000).map(([name, server_id]) => ({ name, server_id }));
        await db
          .insertInto("bare_names")
          .values(rows)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
    });
  }

  private async listingOf(id: string): Promise<Listing | undefined> {
    const row = await this.database
      .read<Tables>()
      .selectFrom("catalogs")
      .selectAll()
      .where("server_id", "=", id)
      .executeTakeFirst();
    if (!row) return undefined;
    const catalog = this.database.vault.read<Catalog>(`catalog ${id}`, row.sealed_catalog);
    return { catalog, seenTime: row.seen_time, stamp: row.sealed_catalog.slice(0, STAMP_LENGTH) };
  }

  private settingsColumns({
    id,
    settings,
    updateTime,
  }: ServerRecord): Pick<Tables["servers"], "name" | "tool_prefix" | "sealed_settings" | "update_time"> {
    const sealed_settings = this.database.vault.seal(`server ${id}`, settings);
    return { name: settings.name, tool_prefix: toolPrefixOf(settings), sealed_settings, update_time: updateTime };
  }

  private recordOf(row: Selectable<Tables["servers"]>): ServerRecord {
    const stored = this.database.vault.read<Partial<ServerSettings>>(`server ${row.id}`, row.sealed_settings ?? "");
    return {
      id: row.id,
      settings: { ...DEFAULT_SERVER_SETTINGS, ...stored },
      builtin: row.builtin === 1,
      managedBy: row.managed_by,
      createTime: row.create_time,
      updateTime: row.update_time,
    };
  }
}
