import type { Kysely } from "kysely";

export async function createOAuth({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("oauth_records")
    .addColumn("server_id", "text", (column) => column.primaryKey().references("servers.id"))
    .addColumn("sealed_record", "text")
    .addColumn("lease_id", "text")
    .addColumn("lease_expire_time", "text", (column) => column.notNull())
    .execute();
}
