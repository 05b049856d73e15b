import type { Kysely } from "kysely";

export async function createReplicas(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable("cluster")
    .addColumn("changes", "integer", (column) => column.notNull())
    .addColumn("home", "text")
    .addColumn("is_home_leaving", "integer", (column) => column.notNull().defaultTo(0))
    .execute();
  await db.withTables<{ cluster: { changes: number } }>().insertInto("cluster").values({ changes: 0 }).execute();

  await db.schema
    .createTable("replicas")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("name", "text", (column) => column.notNull())
    .addColumn("server_health", "text", (column) => column.notNull())
    .execute();
}
