import type { Kysely } from "kysely";
import { type AgentSettings, DEFAULT_AGENT_SETTINGS } from "../domain/agent.ts";
import type { Binding } from "../domain/binding.ts";
import { byId, type Database, now } from "./database.ts";

interface Tables {
  agents: { id: string; sealed_settings: string; bindings: string; create_time: string; update_time: string };
}

type Db = Kysely<Tables>;

export interface AgentRecord {
  id: string;
  settings: AgentSettings;
  bindings: Binding[];
  createTime: string;
  updateTime: string;
}

export class AgentRows {
  constructor(private readonly database: Database) {}

  async all(): Promise<AgentRecord[]> {
    const rows = await this.database.read<Tables>().selectFrom("agents").selectAll().execute();
    return rows.sort(byId).map((row) => ({
      id: row.id,
      settings: {
        ...DEFAULT_AGENT_SETTINGS,
        ...this.database.vault.read<object>(`agent ${row.id}`, row.sealed_settings),
      },
      bindings: JSON.parse(row.bindings),
      createTime: row.create_time,
      updateTime: row.update_time,
    }));
  }

  insert(settings: AgentSettings, bindings: Binding[]): Promise<AgentRecord> {
    return this.database.writeNew("agent", async (db: Db, id) => {
      const record = { id, settings, bindings, createTime: now(), updateTime: now() };
      await db.insertInto("agents").values(this.rowOf(record)).execute();
      return record;
    });
  }

  async update(changed: AgentRecord): Promise<AgentRecord> {
    const record = { ...changed, updateTime: now() };
    await this.database.write((db: Db) =>
      db.updateTable("agents").set(this.rowOf(record)).where("id", "=", record.id).execute(),
    );
    return record;
  }

  /** The agent's keys go with it. */
  async delete(id: string): Promise<void> {
    await this.database.write((db: Db) => db.deleteFrom("agents").where("id", "=", id).execute());
  }

  private rowOf({ id, settings, bindings, createTime, updateTime }: AgentRecord): Tables["agents"] {
    const sealed_settings = this.database.vault.seal(`agent ${id}`, settings);
    return {
      id,
      sealed_settings,
      bindings: JSON.stringify(bindings),
      create_time: createTime,
      update_time: updateTime,
    };
  }
}
