import type { Kysely } from "kysely";
import { StartupError } from "../domain/errors.ts";
import type { Engine } from "./engine.ts";
import { createCore } from "./migrations/001-core.ts";
import { createOAuth } from "./migrations/002-oauth.ts";
import { createChat } from "./migrations/003-chat.ts";
import { createOversight } from "./migrations/004-oversight.ts";
import { createReplicas } from "./migrations/005-replicas.ts";
import { addResultImages } from "./migrations/006-result-images.ts";
import type { Vault } from "./vault.ts";

/** The format's version is the number of these that have run. A released one never changes. */
const MIGRATIONS: ((db: Kysely<unknown>) => Promise<void>)[] = [
  createCore,
  createOAuth,
  createChat,
  createOversight,
  createReplicas,
  addResultImages,
];

const KEY_CHECK = "key check";

type Tables = { store_format: { version: number; key_check: string } };

export type Format = Tables["store_format"];

/** Undefined for an empty database. Throws for one from a newer release. It only reads. */
export async function readFormat(engine: Engine): Promise<Format | undefined> {
  const { db } = engine;
  if (!(await engine.tableNames()).includes("store_format")) return undefined;
  const format = await db.withTables<Tables>().selectFrom("store_format").selectAll().executeTakeFirstOrThrow();
  if (format.version <= MIGRATIONS.length) return format;
  throw new StartupError(
    `The database is from a newer Toolyard (format ${format.version}; this release knows up to ${MIGRATIONS.length}). Upgrade Toolyard. Nothing was changed.`,
  );
}

export function checkKey(format: Format, vault: Vault): void {
  if (vault.open(KEY_CHECK, format.key_check)) return;
  throw new StartupError(
    "The secret key is not the one that this database was made with. Set TOOLYARD_SECRET_KEY to that key, or put its secret-key file back in the data folder. Nothing was changed.",
  );
}

/** Brings the database up to this release's format. Run it in a transaction. */
export async function migrate(db: Kysely<unknown>, format: Format | undefined, vault: Vault): Promise<void> {
  if (format?.version === MIGRATIONS.length) return;
  const tables = db.withTables<Tables>();
  if (!format) {
    await db.schema
      .createTable("store_format")
      .addColumn("version", "integer", (column) => column.notNull())
      .addColumn("key_check", "text", (column) => column.notNull())
      .execute();
    await tables
      .insertInto("store_format")
      .values({ version: 0, key_check: vault.seal(KEY_CHECK, true) })
      .execute();
  }
  for (const migration of MIGRATIONS.slice(format?.version)) await migration(db);
  await tables.updateTable("store_format").set({ version: MIGRATIONS.length }).execute();
}
