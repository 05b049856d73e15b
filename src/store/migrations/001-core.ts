import type { Kysely } from "kysely";

export async function createCore({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("counters")
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("value", "integer", (column) => column.notNull())
    .execute();

  await schema
    .createTable("servers")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("name", "text", (column) => column.notNull())
    .addColumn("tool_prefix", "text", (column) => column.notNull())
    .addColumn("builtin", "integer", (column) => column.notNull())
    .addColumn("managed_by", "text")
    .addColumn("deleted", "integer", (column) => column.notNull().defaultTo(0))
    .addColumn("sealed_settings", "text")
    .addColumn("last_status", "text", (column) => column.notNull().defaultTo("disconnected"))
    .addColumn("last_error", "text")
    .addColumn("last_connected_time", "text")
    .addColumn("tool_count", "integer", (column) => column.notNull().defaultTo(0))
    .addColumn("create_time", "text", (column) => column.notNull())
    .addColumn("update_time", "text", (column) => column.notNull())
    .execute();

  await schema
    .createTable("catalogs")
    .addColumn("server_id", "text", (column) => column.primaryKey().references("servers.id"))
    .addColumn("sealed_catalog", "text", (column) => column.notNull())
    .addColumn("seen_time", "text", (column) => column.notNull())
    .execute();

  await schema
    .createTable("bare_names")
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("server_id", "text", (column) => column.notNull().references("servers.id"))
    .execute();

  await schema
    .createTable("agents")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("sealed_settings", "text", (column) => column.notNull())
    .addColumn("bindings", "text", (column) => column.notNull())
    .addColumn("create_time", "text", (column) => column.notNull())
    .addColumn("update_time", "text", (column) => column.notNull())
    .execute();

  await schema
    .createTable("agent_keys")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("agent_id", "text", (column) => column.notNull().references("agents.id").onDelete("cascade"))
    .addColumn("hash", "text", (column) => column.notNull().unique())
    .addColumn("name", "text")
    .addColumn("expire_time", "text")
    .addColumn("last_used_time", "text")
    .addColumn("create_time", "text", (column) => column.notNull())
    .execute();
  await schema.createIndex("agent_keys_by_agent").on("agent_keys").column("agent_id").execute();

  await schema
    .createTable("expiring_values")
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("sealed_value", "text", (column) => column.notNull())
    .addColumn("expire_time", "text", (column) => column.notNull())
    .execute();
  await schema.createIndex("expiring_values_by_time").on("expiring_values").column("expire_time").execute();
}
