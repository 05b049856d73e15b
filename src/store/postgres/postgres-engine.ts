import { Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import { codeOf, messageOf } from "../../domain/errors.ts";
import { type Engine, PAGE_ROWS, type Row } from "../engine.ts";
import { WITHOUT_NUL } from "./without-nul.ts";

const POOL_SIZE = 5;
const CONNECT_TIMEOUT_MS = 3000;
const QUERY_TIMEOUT_MS = 30_000;
/** Network errors, and the SQLSTATE classes for connections, resources, shutdowns, locks and a read-only server. */
const STORAGE_CODE =
  /^(ECONN[A-Z]+|E[A-Z]+UNREACH|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|08...|28...|3D000|53...|57...|58...|55P03|25006|25P03)$/;
/** The driver gives these no code. */
const LOST_CONNECTION = /Connection terminated|connection error|timeout|not queryable/i;

export const CHANGE_CHANNEL = "toolyard_change";

export function connectionSettings(connectionString: string): pg.ClientConfig {
  return {
    connectionString,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    keepAlive: true,
  };
}

/** PostgreSQL, shared by any number of replicas. */
export function openPostgres(url: string): Engine {
  const pool = new pg.Pool({
    ...connectionSettings(url),
    max: POOL_SIZE,
    application_name: "toolyard",
    // A replica that hangs must not hold the others' lock for long.
    idle_in_transaction_session_timeout: QUERY_TIMEOUT_MS,
  });
  // A connection that breaks fails its own query, and the pool replaces it.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  const db = new Kysely<unknown>({ dialect: new PostgresDialect({ pool }), plugins: [WITHOUT_NUL] });

  return {
    name: "postgresql",
    db,
    adviceFor(error) {
      const isStorage = STORAGE_CODE.test(codeOf(error) ?? "") || LOST_CONNECTION.test(messageOf(error));
      return isStorage ? "Check that PostgreSQL is running and can be reached at TOOLYARD_DATABASE_URL." : undefined;
    },
    async tableNames() {
      const tables = sql<{ name: string }>`
        select relname as name from pg_class
        where relkind = 'r' and relnamespace = current_schema()::regnamespace order by oid`;
      return (await tables.execute(db)).rows.map(({ name }) => name);
    },
    exclusively: (task) =>
      db.transaction().execute(async (holder) => {
        await sql`select pg_advisory_xact_lock(hashtext('toolyard ' || current_schema()))`.execute(holder);
        return task();
      }),
    async announceChange(transaction) {
      await sql`
        with bumped as (update cluster set changes = changes + 1) select pg_notify(${CHANGE_CHANNEL}, '')
      `.execute(transaction);
    },
    snapshot: (read) =>
      db
        .transaction()
        .setIsolationLevel("repeatable read")
        .execute((transaction) => read((table) => pagesOf(transaction, table))),
    close: () => db.destroy(),
  };
}

async function* pagesOf(transaction: Kysely<unknown>, table: string): AsyncIterable<Row[]> {
  await sql`declare page cursor for select * from ${sql.table(table)}`.execute(transaction);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(PAGE_ROWS)} from page`.execute(transaction);
    if (rows.length === 0) break;
    yield rows;
  }
  await sql`close page`.execute(transaction);
}
