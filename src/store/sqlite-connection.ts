import { closeSync, openSync } from "node:fs";
import { Kysely, type SqliteDatabase, SqliteDialect, sql } from "kysely";
import Libsql from "libsql";
import { codeOf } from "../domain/errors.ts";
import { withoutNul } from "./engine.ts";

const BUSY_TIMEOUT_MS = 5000;
const SETTINGS = "pragma foreign_keys = on; pragma synchronous = full; pragma secure_delete = fast";

/**
 * Even to read, SQLite needs room for a file that indexes its log, which all connections share. Where there is none,
 * a connection can keep that index in memory, and then shuts out all others until `letOthersIn`.
 */
export function connectSqlite(path: string): Kysely<unknown> {
  try {
    return connect(path, "normal");
  } catch (error) {
    if (!codeOf(error)?.startsWith("SQLITE_IOERR_SHM")) throw error;
    return connect(path, "exclusive");
  }
}

/** SQLite gives up an index in memory only together with its log, which the caller has to switch on again. */
export async function letOthersIn(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<{ locking_mode: string }>`pragma main.locking_mode`.execute(db);
  if (rows[0]?.locking_mode !== "exclusive") return;
  await sql`pragma journal_mode = delete`.execute(db);
  await sql`pragma main.locking_mode = normal`.execute(db);
}

/** A file that it has to make is for its owner alone. */
export function openPrivately(path: string, timeout: number): Libsql.Database {
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  return new Libsql(path, { timeout });
}

function connect(path: string, locking: "normal" | "exclusive"): Kysely<unknown> {
  const database = openPrivately(path, BUSY_TIMEOUT_MS);
  try {
    database.exec(`pragma main.locking_mode = ${locking}; ${SETTINGS}`);
  } catch (error) {
    database.close();
    throw error;
  }
  return new Kysely({ dialect: new SqliteDialect({ database: guarded(database) }) });
}

/** libsql aborts the process on a boolean, binds every number as REAL, and cuts text at a NUL when it reads it. */
function guarded(database: Libsql.Database): SqliteDatabase {
  const bindable = (value: unknown): unknown => {
    if (typeof value === "boolean" || Number.isSafeInteger(value)) return BigInt(value as number | boolean);
    return withoutNul(value) ?? null;
  };
  return {
    close: () => void database.close(),
    prepare(text) {
      const statement = database.prepare(text);
      return {
        reader: statement.reader,
        all: (values) => statement.all(values.map(bindable)),
        // SQLite rolls back by itself when the disk is full, and the error of a second rollback would hide that.
        run: (values) =>
          text === "rollback" && !database.inTransaction
            ? { changes: 0, lastInsertRowid: 0 }
            : statement.run(values.map(bindable)),
        iterate: (values) => statement.iterate(values.map(bindable)),
      };
    },
  };
}
