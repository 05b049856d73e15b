import type { Kysely } from "kysely";

export async function createChat({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("providers")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("sealed_settings", "text", (column) => column.notNull())
    .addColumn("create_time", "text", (column) => column.notNull())
    .addColumn("update_time", "text", (column) => column.notNull())
    .execute();

  await schema
    .createTable("conversations")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("position", "integer", (column) => column.notNull().unique())
    .addColumn("agent_id", "text", (column) => column.notNull().references("agents.id").onDelete("cascade"))
    .addColumn("sealed_title", "text", (column) => column.notNull())
    .addColumn("turn_id", "text")
    .addColumn("create_time", "text", (column) => column.notNull())
    .addColumn("update_time", "text", (column) => column.notNull())
    .execute();
  await schema.createIndex("conversations_by_agent").on("conversations").columns(["agent_id", "position"]).execute();

  await schema
    .createTable("conversation_events")
    .addColumn("conversation_id", "text", (column) =>
      column.notNull().references("conversations.id").onDelete("cascade"),
    )
    .addColumn("position", "integer", (column) => column.notNull())
    .addColumn("sealed_event", "text", (column) => column.notNull())
    .addColumn("sealed_whole_text", "text")
    .addPrimaryKeyConstraint("conversation_events_key", ["conversation_id", "position"])
    .execute();
}
