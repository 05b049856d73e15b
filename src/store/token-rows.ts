import type { Kysely } from "kysely";
import type { Role, TokenRequest, TokenView } from "../domain/token.ts";
import { byId, type Database, now } from "./database.ts";

interface Tables {
  tokens: { id: string; name: string; role: Role; hash: string; create_time: string };
}

type Db = Kysely<Tables>;

export interface TokenRecord extends TokenView {
  hash: string;
}

export class TokenRows {
  constructor(private readonly database: Database) {}

  async all(): Promise<TokenRecord[]> {
    const query = this.database.read<Tables>().selectFrom("tokens");
    return (await query.select(["id", "name", "role", "hash", "create_time as createTime"]).execute()).sort(byId);
  }

  insert({ name, role }: TokenRequest, hash: string): Promise<TokenRecord> {
    return this.database.writeNew("token", async (db: Db, id) => {
      const createTime = now();
      await db.insertInto("tokens").values({ id, name, role, hash, create_time: createTime }).execute();
      return { id, name, role, hash, createTime };
    });
  }

  async delete(id: string): Promise<void> {
    await this.database.write((db: Db) => db.deleteFrom("tokens").where("id", "=", id).execute());
  }
}
