import type { Kysely } from "kysely";
import type { Database } from "./database.ts";
import { inStatements } from "./paging.ts";

interface Tables {
  bare_names: { name: string; server_id: string };
}

type Db = Kysely<Tables>;

/** Which server holds each name that has no prefix. */
export class BareNameRows {
  constructor(private readonly database: Database) {}

  async holders(): Promise<Map<string, string>> {
    const rows = await this.database.read<Tables>().selectFrom("bare_names").selectAll().execute();
    return new Map(rows.map((row) => [row.name, row.server_id]));
  }

  /** Takes each name with its server. One that is held already stays with its holder. */
  async claim(claims: [string, string][]): Promise<void> {
    await this.database.write(async (db: Db) => {
      for (const rows of inStatements(claims.map(([name, server_id]) => ({ name, server_id })))) {
        await db
          .insertInto("bare_names")
          .values(rows)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
    });
  }

  async forget(serverId: string): Promise<void> {
    await this.database.write((db: Db) => db.deleteFrom("bare_names").where("server_id", "=", serverId).execute());
  }
}
