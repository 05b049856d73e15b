import type { Kysely } from "kysely";
import { DEFAULT_PROVIDER_SETTINGS, type ProviderSettings } from "../domain/provider.ts";
import { byId, type Database, now } from "./database.ts";

interface Tables {
  providers: { id: string; sealed_settings: string; create_time: string; update_time: string };
}

type Db = Kysely<Tables>;

export interface ProviderRecord {
  id: string;
  settings: ProviderSettings;
  createTime: string;
  updateTime: string;
}

export class ProviderRows {
  constructor(private readonly database: Database) {}

  async all(): Promise<ProviderRecord[]> {
    const rows = await this.database.read<Tables>().selectFrom("providers").selectAll().execute();
    return rows.sort(byId).map(({ id, sealed_settings, create_time, update_time }) => ({
      id,
      settings: {
        ...DEFAULT_PROVIDER_SETTINGS,
        ...this.database.vault.read<object>(`provider ${id}`, sealed_settings),
      },
      createTime: create_time,
      updateTime: update_time,
    }));
  }

  insert(settings: ProviderSettings): Promise<ProviderRecord> {
    return this.database.writeNew("provider", async (db: Db, id) => {
      const record = { id, settings, createTime: now(), updateTime: now() };
      await db.insertInto("providers").values(this.rowOf(record)).execute();
      return record;
    });
  }

  async update(changed: ProviderRecord): Promise<ProviderRecord> {
    const record = { ...changed, updateTime: now() };
    await this.database.write((db: Db) =>
      db.updateTable("providers").set(this.rowOf(record)).where("id", "=", record.id).execute(),
    );
    return record;
  }

  async delete(id: string): Promise<void> {
    await this.database.write((db: Db) => db.deleteFrom("providers").where("id", "=", id).execute());
    await this.database.eraseLeftovers();
  }

  private rowOf({ id, settings, createTime, updateTime }: ProviderRecord): Tables["providers"] {
    const sealed_settings = this.database.vault.seal(`provider ${id}`, settings);
    return { id, sealed_settings, create_time: createTime, update_time: updateTime };
  }
}
