import type { Kysely } from "kysely";
import type { PageQuery } from "../domain/paging.ts";
import type { AdminChange, AdminChangePage } from "../domain/token.ts";
import { type Database, now } from "./database.ts";
import { readPage } from "./paging.ts";

const KEPT_CHANGES = 100_000;

interface Tables {
  admin_changes: { position: number; entry: string };
}

export class AdminChangeRows {
  constructor(private readonly database: Database) {}

  insert(change: Omit<AdminChange, "id" | "time">): Promise<void> {
    return this.database.writeNew("admin change", async (db: Kysely<Tables>, id) => {
      const row = { position: Number(id), entry: JSON.stringify({ id, time: now(), ...change }) };
      await db.insertInto("admin_changes").values(row).execute();
      await db
        .deleteFrom("admin_changes")
        .where("position", "<=", row.position - KEPT_CHANGES)
        .execute();
    });
  }

  async page(query: PageQuery): Promise<AdminChangePage> {
    const newestFirst = this.database
      .read<Tables>()
      .selectFrom("admin_changes")
      .selectAll()
      .orderBy("position", "desc");
    const { rows, nextCursor } = await readPage(query, (position, count) =>
      newestFirst.where("position", "<", position).limit(count).execute(),
    );
    return { changes: rows.map(({ entry }) => JSON.parse(entry)), nextCursor };
  }
}
