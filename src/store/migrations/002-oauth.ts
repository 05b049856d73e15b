import type { Kysely } from "kysely";

export async function createOAuth(_db: Kysely<unknown>): Promise<void> {}
