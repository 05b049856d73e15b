import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import { type Kysely, sql } from "kysely";
import { codeOf, StartupError } from "../domain/errors.ts";
import { FOLDER_ADVICE } from "./data-folder.ts";
import { type Engine, PAGE_ROWS, type Row } from "./engine.ts";
import { connectSqlite, letOthersIn, openPrivately } from "./sqlite-connection.ts";

const STORAGE_CODE = /^SQLITE_(FULL|READONLY|IOERR|CANTOPEN|BUSY|CORRUPT)/;

/** SQLite in the data folder, for one hub at a time. */
export function openSqlite(dataDir: string): Engine {
  const [path, lockPath] = [join(dataDir, "toolyard.db"), join(dataDir, "hub.lock")];
  for (const needed of [dataDir, lockPath, path, `${path}-wal`, `${path}-shm`]) checkWritable(needed);
  const lock = lockFolder(dataDir, lockPath);
  const engine = openSqliteFile(path);
  const switchLogOn = async (): Promise<void> => {
    await sql`pragma journal_mode = wal`.execute(engine.db);
  };
  return {
    ...engine,
    prepareForWriting: switchLogOn,
    async snapshot(read) {
      await letOthersIn(engine.db);
      await switchLogOn();
      await engine.snapshot(read);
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
    adviceFor: (error) => (STORAGE_CODE.test(codeOf(error) ?? "") ? FOLDER_ADVICE : undefined),
    async tableNames() {
      const tables = sql<{ name: string }>`
        select name from sqlite_schema where type = 'table' and name not like 'sqlite%' order by rowid`;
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
    const page = sql<Row>`
      select rowid as position_in_table, * from ${sql.table(table)}
      where rowid > ${after} order by rowid limit ${PAGE_ROWS}`;
    const { rows } = await page.execute(transaction);
    if (rows.length === 0) return;
    after = rows.at(-1)?.position_in_table;
    yield rows.map(({ position_in_table: _, ...row }) => row);
  }
}

/** SQLite would open a read-only file without a word, and fail only at the first change. */
function checkWritable(path: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return;
    throw new StartupError(
      `${path} is read-only (${codeOf(error)}). Make the data folder and its files writable for the hub's user. Nothing was changed.`,
    );
  }
}

/** The system drops this lock when its holder dies, so none is ever left behind. */
function lockFolder(dataDir: string, lockPath: string): { close(): unknown } {
  const lock = openPrivately(lockPath, 0);
  try {
    lock.exec("pragma journal_mode = off; begin exclusive");
    return lock;
  } catch (error) {
    lock.close();
    if (codeOf(error) !== "SQLITE_BUSY") throw error;
    throw new StartupError(`Another Toolyard hub is using ${dataDir}. Stop it, or give this one another --data-dir.`);
  }
}
