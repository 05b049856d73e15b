import type { Kysely } from "kysely";

export async function createOversight(_db: Kysely<unknown>): Promise<void> {}
