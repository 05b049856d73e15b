import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { Kysely, type SqliteDatabase, SqliteDialect, sql } from "kysely";
import Libsql from "libsql";
import { codeOf, StartupError } from "../domain/errors.ts";
import type { Engine } from "./engine.ts";

const BUSY_TIMEOUT_MS = 5000;

/** SQLite in the data folder, for one hub at a time. */
export function openSqlite(dataDir: string): Engine {
  const lock = lockFolder(dataDir);
  const db = connectSqlite(join(dataDir, "toolyard.db"));
  return {
    db,
    async prepareForWriting() {
      await sql`pragma journal_mode = wal`.execute(db);
    },
    async eraseLeftovers() {
      await sql`pragma wal_checkpoint(truncate)`.execute(db);
    },
    async close() {
      await db.destroy();
      lock.close();
    },
  };
}

export function connectSqlite(path: string): Kysely<unknown> {
  const database = openPrivately(path, BUSY_TIMEOUT_MS);
  database.exec("pragma foreign_keys = on; pragma synchronous = full; pragma secure_delete = fast");
  return new Kysely({ dialect: new SqliteDialect({ database: guarded(database) }) });
}

/** The system drops this lock when its holder dies, so none is ever left behind. */
function lockFolder(dataDir: string): Libsql.Database {
  const lock = openPrivately(join(dataDir, "hub.lock"), 0);
  try {
    return lock.exec("pragma journal_mode = off; begin exclusive") ?? lock;
  } catch (error) {
    lock.close();
    if (codeOf(error) !== "SQLITE_BUSY") throw error;
    throw new StartupError(`Another Toolyard hub is using ${dataDir}. Stop it, or give this one another --data-dir.`);
  }
}

function openPrivately(path: string, timeout: number): Libsql.Database {
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  return new Libsql(path, { timeout });
}

/** libsql aborts the process on a boolean, binds every number as REAL, and cuts text at a NUL when it reads it. */
function guarded(database: Libsql.Database): SqliteDatabase {
  const bindable = (value: unknown): unknown => {
    if (typeof value === "boolean" || Number.isSafeInteger(value)) return BigInt(value as number | boolean);
    if (typeof value === "string") return value.replaceAll("\0", "\uFFFD");
    return value ?? null;
  };
  return {
    close: () => void database.close(),
    prepare(text) {
      const statement = database.prepare(text);
      return {
        reader: statement.reader,
        all: (values) => statement.all(values.map(bindable)),
        run: (values) => statement.run(values.map(bindable)),
        iterate: (values) => statement.iterate(values.map(bindable)),
      };
    },
  };
}
