import type { Kysely } from "kysely";
import { codeOf, Fault, messageOf } from "../domain/errors.ts";
import type { Engine } from "./engine.ts";
import { checkKey, migrate, readFormat } from "./migrate.ts";
import { Vault } from "./vault.ts";

const STORAGE_FAULT = /^SQLITE_(FULL|READONLY|IOERR|CANTOPEN|BUSY|CORRUPT)/;

/** An open, migrated database. Each group of queries says which tables it uses. */
export class Database {
  private constructor(
    private readonly engine: Engine,
    readonly vault: Vault,
  ) {}

  /** `secretKey` is told whether the database is new, since only then may a key be made. A refusal changes nothing. */
  static async open(engine: Engine, secretKey: (isNew: boolean) => string): Promise<Database> {
    try {
      const format = await readFormat(engine.db);
      const vault = new Vault(secretKey(format === undefined));
      if (format) checkKey(format, vault);
      await engine.prepareForWriting();
      await engine.db.transaction().execute((transaction) => migrate(transaction, format, vault));
      return new Database(engine, vault);
    } catch (error) {
      await engine.close();
      throw error;
    }
  }

  read<Tables>(): Kysely<Tables> {
    return this.engine.db as Kysely<Tables>;
  }

  /** Runs `work` as one transaction. When the storage is at fault, it throws a 503 that says so. */
  async write<Tables, Result>(work: (transaction: Kysely<Tables>) => Promise<Result>): Promise<Result> {
    let firstFailure: unknown;
    const noteFailure = (error: unknown): never => {
      firstFailure = error;
      throw error;
    };
    try {
      return await this.read<Tables>()
        .transaction()
        .execute((transaction) => work(transaction).catch(noteFailure));
    } catch (lastFailure) {
      // SQLite rolls back by itself when the disk is full, and the error of a second rollback would hide that.
      const error = firstFailure ?? lastFailure;
      if (!STORAGE_FAULT.test(codeOf(error) ?? "")) throw error;
      const mend = "Check that the data folder is writable and that its disk has room.";
      throw new Fault(503, `The change was not saved: ${messageOf(error)}. ${mend}`, { cause: error });
    }
  }

  /** The next id of a kind, such as `server`. Ids are never used again. */
  nextId(kind: string): Promise<string> {
    return this.write(async (db: Kysely<{ counters: { name: string; value: number } }>) => {
      const { value } = await db
        .insertInto("counters")
        .values({ name: kind, value: 1 })
        .onConflict((conflict) =>
          conflict.column("name").doUpdateSet((row) => ({ value: row("counters.value", "+", 1) })),
        )
        .returning("value")
        .executeTakeFirstOrThrow();
      return String(value);
    });
  }

  /** Whether anything of this kind has ever been stored. */
  async hasIssuedId(kind: string): Promise<boolean> {
    const counters = this.read<{ counters: { name: string } }>().selectFrom("counters").select("name");
    return (await counters.where("name", "=", kind).executeTakeFirst()) !== undefined;
  }

  eraseLeftovers(): Promise<void> {
    return this.engine.eraseLeftovers();
  }

  close(): Promise<void> {
    return this.engine.close();
  }
}

export function byId(a: { id: string }, b: { id: string }): number {
  return Number(a.id) - Number(b.id);
}

export function now(): string {
  return new Date().toISOString();
}
