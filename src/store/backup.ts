import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Kysely } from "kysely";
import { Fault, messageOf, StartupError } from "../domain/errors.ts";
import { Database } from "./database.ts";
import type { Row } from "./engine.ts";
import { openSqliteFile } from "./sqlite.ts";

type AnyTables = Kysely<Record<string, Row>>;

/** These describe the database and the replicas that run on it, not what it holds. */
const OWN_TABLES = ["store_format", "cluster", "replicas"];

/**
 * A backup is a SQLite database in the hub's own format, whichever database it was taken from. So one from an older
 * release is brought up to date by the same migrations, and one under another key is refused by the same check.
 */
export class Backups {
  constructor(
    private readonly database: Database,
    private readonly scratchFolder: string,
  ) {}

  /** Writes a backup to a file that exists until `use` has ended. */
  take(use: (path: string) => Promise<void>): Promise<void> {
    return this.withScratchFile(async (path) => {
      const backup = await Database.open(openSqliteFile(path), () => this.database.vault);
      await copy(this.database, backup).finally(() => backup.close());
      await use(path);
    });
  }

  /** Checks the backup that `receive` writes, and gives `replace` the function that puts it in place of all data. */
  restore(
    receive: (path: string) => Promise<void>,
    replace: (copyIn: () => Promise<void>) => Promise<void>,
  ): Promise<void> {
    return this.withScratchFile(async (path) => {
      await receive(path);
      const backup = await this.openBackup(path);
      await replace(() => copy(backup, this.database)).finally(() => backup.close());
    });
  }

  private async openBackup(path: string): Promise<Database> {
    try {
      return await Database.open(openSqliteFile(path), (isNew) => {
        if (isNew) throw new Error("it holds no Toolyard data");
        return this.database.vault;
      });
    } catch (error) {
      if (error instanceof StartupError) throw new Fault(422, `This hub cannot open the backup. ${error.message}`);
      throw new Fault(400, `The file is not a whole Toolyard backup: ${messageOf(error)}. Nothing was changed.`);
    }
  }

  private async withScratchFile(use: (path: string) => Promise<void>): Promise<void> {
    const folder = await mkdtemp(join(this.scratchFolder, "backup-"));
    await use(join(folder, "toolyard.db")).finally(() => rm(folder, { recursive: true, force: true }));
  }
}

async function copy(from: Database, to: Database): Promise<void> {
  const tables = (await to.engine.tableNames()).filter((table) => !OWN_TABLES.includes(table));
  await from.engine.snapshot((readTable) =>
    to.write(async (db: AnyTables) => {
      const counters = await db.selectFrom("counters").selectAll().execute();
      for (const table of tables.toReversed()) await db.deleteFrom(table).execute();
      for (const table of tables) {
        for await (const rows of readTable(table)) {
          await db.insertInto(table).values(rows).execute();
          await nextTurn();
        }
      }
      for (const counter of counters) await keepAtLeast(db, counter);
    }),
  );
}

/** An id that this hub has given out may be in a client's hands or a running replica's, so it must not come again. */
async function keepAtLeast(db: AnyTables, { name, value }: Row): Promise<void> {
  await db
    .insertInto("counters")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }).where("counters.value", "<", value))
    .execute();
}
