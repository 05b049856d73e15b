import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { Kysely, type SqliteDatabase, SqliteDialect, sql } from "kysely";
import Libsql from "libsql";
import { codeOf, StartupError } from "../domain/errors.ts";
import { type Engine, PAGE_ROWS, type Row } from "./engine.ts";

const BUSY_TIMEOUT_MS = 5000;

const STORAGE_CODE = /^SQLITE_(FULL|READONLY|IOERR|CANTOPEN|BUSY|CORRUPT)/;

/** SQLite in the data folder, for one hub at a time. */
export function openSqlite(dataDir: string): Engine {
  const lock = lockFolder(dataDir);
  const engine = openSqliteFile(join(dataDir, "toolyard.db"));
  return {
    ...engine,
    async prepareForWriting() {
      await sql`pragma journal_mode = wal`.execute(engine.db);
    },
    async eraseLeftovers() {
      await sql`pragma wal_checkpoint(truncate)`.execute(engine.db);
    },
    close: () => engine.close().finally(() => lock.close()),
  };
}

export function openSqliteFile(path: string): Engine {
  const db = connectSqlite(path);
  return {
    name: "sqlite",
    db,
    adviceFor: (error) =>
      STORAGE_CODE.test(codeOf(error) ?? "")
        ? "Check that the data folder is writable and that its disk has room."
        : undefined,
    async tableNames() {
      const tables = sql<{
        name: string;
      }>`select name from sqlite_schema where type = 'table' and name not like 'sqlite%' order by rowid`;
      return (await tables.execute(db)).rows.map(({ name }) => name);
    },
    exclusively: (task) => task(),
    async snapshot(read) {
      const reader = connectSqlite(path);
      await reader
        .transaction()
        .execute((transaction) => read((table) => pagesOf(transaction, table)))
        .finally(() => reader.destroy());
    },
    close: () => db.destroy(),
  };
}

async function* pagesOf(transaction: Kysely<unknown>, table: string): AsyncIterable<Row[]> {
  for (let after: unknown = Number.MIN_SAFE_INTEGER; ; ) {
    const page = sql<Row>`select rowid as position_in_table, * from ${sql.table(table)} where rowid > ${after} order by rowid limit ${PAGE_ROWS}`;
    const { rows } = await page.execute(transaction);
    if (rows.length === 0) return;
    after = rows.at(-1)?.position_in_table;
    yield rows.map(({ position_in_table: _, ...row }) => row);
  }
}

function connectSqlite(path: string): Kysely<unknown> {
  const database = openPrivately(path, BUSY_TIMEOUT_MS);
  database.exec("pragma foreign_keys = on; pragma synchronous = full; pragma secure_delete = fast");
  return new Kysely({ dialect: new SqliteDialect({ database: guarded(database) }) });
}

/** The system drops this lock when its holder dies, so none is ever left behind. */
function lockFolder(dataDir: string): Libsql.Database {
  const lock = openPrivately(join(dataDir, "hub.lock"), 0);
  try {
    lock.exec("pragma journal_mode = off; begin exclusive");
    return lock;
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
