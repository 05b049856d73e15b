import type { Generated, Kysely, Selectable } from "kysely";
import { toolPrefixOf } from "../domain/names.ts";
import { DEFAULT_SERVER_SETTINGS, type ServerHealth, type ServerSettings, type ServerView } from "../domain/server.ts";
import { byName } from "../protocol/named-definitions.ts";
import { BareNameRows } from "./bare-name-rows.ts";
import { CatalogRows, type Listing } from "./catalog-rows.ts";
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
}

type Db = Kysely<Tables>;
type SettingsColumns = Pick<Tables["servers"], "name" | "tool_prefix" | "sealed_settings" | "update_time">;

export interface ServerRecord extends Pick<ServerView, "id" | "builtin" | "managedBy" | "createTime" | "updateTime"> {
  settings: ServerSettings;
}

export interface StoredServer {
  record: ServerRecord;
  lastConnectedTime: string | null;
  /** Left out if there is none, or if the reader has it already. */
  listing?: Listing;
}

/** Servers, with the rows that belong to each. */
export class ServerRows {
  readonly catalogs: CatalogRows;
  readonly names: BareNameRows;

  constructor(private readonly database: Database) {
    this.catalogs = new CatalogRows(database);
    this.names = new BareNameRows(database);
  }

  async all(knownStamp?: (id: string) => string | undefined): Promise<StoredServer[]> {
    const stamps = await this.catalogs.stamps();
    const servers: StoredServer[] = [];
    for (const row of await this.liveRows()) {
      const isNews = stamps.has(row.id) && stamps.get(row.id) !== knownStamp?.(row.id);
      const listing = isNews ? await this.catalogs.listingOf(row.id) : undefined;
      servers.push({ record: this.recordOf(row), lastConnectedTime: row.last_connected_time, listing });
    }
    return servers;
  }

  async records(): Promise<ServerRecord[]> {
    return (await this.liveRows()).map((row) => this.recordOf(row));
  }

  /** The last prefix of each deleted server, by its id. */
  async deletedPrefixes(): Promise<Map<string, string>> {
    const query = this.database.read<Tables>().selectFrom("servers").select(["id", "tool_prefix"]);
    const rows = await query.where("deleted", "=", 1).execute();
    return new Map(rows.map((row) => [row.id, row.tool_prefix]));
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
      const listing = await new CatalogRows(transaction).listingOf(record.id);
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
      await new CatalogRows(transaction).forget(id);
      await new BareNameRows(transaction).forget(id);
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

  private async liveRows(): Promise<Selectable<Tables["servers"]>[]> {
    const query = this.database.read<Tables>().selectFrom("servers").selectAll();
    return (await query.where("deleted", "=", 0).execute()).sort(byId);
  }

  private settingsColumns({ id, settings, updateTime }: ServerRecord): SettingsColumns {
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
