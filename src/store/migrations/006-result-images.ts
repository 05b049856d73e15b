import type { Kysely } from "kysely";

export async function addResultImages(db: Kysely<unknown>): Promise<void> {
  await db.schema.alterTable("conversation_events").addColumn("sealed_images", "text").execute();
}
