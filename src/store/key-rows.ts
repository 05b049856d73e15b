import { type Kysely, sql } from "kysely";
import type { KeyView } from "../domain/agent.ts";
import { byId, type Database, now } from "./database.ts";
import { inStatements } from "./paging.ts";

interface Tables {
  agent_keys: {
    id: string;
    agent_id: string;
    hash: string;
    name: string | null;
    expire_time: string | null;
    last_used_time: string | null;
    create_time: string;
  };
}

type Db = Kysely<Tables>;

export interface KeyRecord extends KeyView {
  agentId: string;
  hash: string;
}

export class KeyRows {
  constructor(private readonly database: Database) {}

  async all(agentId?: string): Promise<KeyRecord[]> {
    const query = this.database
      .read<Tables>()
      .selectFrom("agent_keys")
      .select(["id", "agent_id as agentId", "hash", "name", "expire_time as expiresAt"])
      .select(["last_used_time as lastUsedAt", "create_time as createTime"]);
    return (await (agentId === undefined ? query : query.where("agent_id", "=", agentId)).execute()).sort(byId);
  }

  insert(key: Pick<KeyRecord, "agentId" | "hash" | "name" | "expiresAt">): Promise<KeyRecord> {
    return this.database.writeNew("key", async (db: Db, id) => {
      const record = { id, ...key, lastUsedAt: null, createTime: now() };
      const { agentId, hash, name, expiresAt, createTime } = record;
      const row = { id, agent_id: agentId, hash, name, expire_time: expiresAt, create_time: createTime };
      await db.insertInto("agent_keys").values(row).execute();
      return record;
    });
  }

  async delete(id: string): Promise<void> {
    await this.database.write((db: Db) => db.deleteFrom("agent_keys").where("id", "=", id).execute());
  }

  /** In few statements: one for each key would hold up the calls of a hub with a thousand agents. */
  async saveLastUse(keys: Pick<KeyRecord, "id" | "lastUsedAt">[]): Promise<void> {
    await this.database.write(async (db: Db) => {
      for (const some of inStatements(keys)) {
        const uses = sql.join(some.map(({ id, lastUsedAt }) => sql`(${id}, ${lastUsedAt})`));
        await sql`with uses (id, time) as (values ${uses})
          update agent_keys set last_used_time = uses.time from uses where uses.id = agent_keys.id`.execute(db);
      }
    });
  }
}
