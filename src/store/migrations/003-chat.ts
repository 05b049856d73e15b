import type { Kysely } from "kysely";

export async function createChat(_db: Kysely<unknown>): Promise<void> {}
