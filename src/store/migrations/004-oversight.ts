import type { ColumnDefinitionBuilder, Kysely } from "kysely";

const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.primaryKey();
const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export async function createOversight({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("tokens")
    .addColumn("id", "text", key)
    .addColumn("name", "text", required)
    .addColumn("role", "text", required)
    .addColumn("hash", "text", (column) => column.notNull().unique())
    .addColumn("create_time", "text", required)
    .execute();

  await schema
    .createTable("admin_changes")
    .addColumn("position", "integer", key)
    .addColumn("entry", "text", required)
    .execute();

  await schema
    .createTable("approvals")
    .addColumn("id", "text", key)
    .addColumn("holder", "text", required)
    .addColumn("held_until", "text", required)
    .addColumn("summary", "text", required)
    .addColumn("sealed_request", "text", required)
    .execute();

  await schema
    .createTable("accepted_tools")
    .addColumn("server_id", "text", (column) => column.primaryKey().references("servers.id"))
    .addColumn("sealed_definitions", "text", required)
    .execute();

  await schema
    .createTable("tool_changes")
    .addColumn("server_id", "text", (column) => column.notNull().references("servers.id"))
    .addColumn("position", "integer", required)
    .addColumn("time", "text", required)
    .addColumn("digest", "text", required)
    .addColumn("sealed_changes", "text", required)
    .addPrimaryKeyConstraint("tool_changes_key", ["server_id", "position"])
    .execute();

  // The large columns come last, so that SQLite reads the others without them.
  await schema
    .createTable("call_batches")
    .addColumn("id", "text", key)
    .addColumn("start_time", "text", required)
    .addColumn("end_time", "text", required)
    .addColumn("size", "integer", required)
    .addColumn("terms", "text", required)
    .addColumn("names", "text", required)
    .addColumn("labels", "text", required)
    .addColumn("numbers", "text", required)
    .execute();

  await schema
    .createTable("call_totals")
    .addColumn("hour", "text", required)
    .addColumn("agent_id", "text", required)
    .addColumn("rollup_id", "text", required)
    .addColumn("total", "text", required)
    .addColumn("by_tool", "text", required)
    .addPrimaryKeyConstraint("call_totals_key", ["hour", "agent_id", "rollup_id"])
    .execute();

  await schema
    .createTable("call_payloads")
    .addColumn("call_id", "text", key)
    .addColumn("time", "text", required)
    .addColumn("sealed_payload", "text", required)
    .execute();
  await schema.createIndex("call_payloads_by_time").on("call_payloads").column("time").execute();

  await schema
    .createTable("call_losses")
    .addColumn("writer_id", "text", key)
    .addColumn("time", "text", required)
    .addColumn("calls", "bigint", required)
    .execute();
}
