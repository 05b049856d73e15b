import type { Kysely } from "kysely";
import { Fault, messageOf } from "../domain/errors.ts";
import type { Engine } from "./engine.ts";
import { checkKey, migrate, readFormat } from "./migrate.ts";
import type { Vault } from "./vault.ts";

type Counters = Kysely<{ counters: { name: string; value: number } }>;

/** An open, migrated database. Each group of queries says which tables it uses. */
export class Database {
  private isChanging = false;

  private constructor(
    readonly engine: Engine,
    readonly vault: Vault,
    private readonly transaction?: Kysely<unknown>,
  ) {}

  /** `vaultFor` is told whether the database is new, since only then may a key be made. A refusal changes nothing. */
  static async open(engine: Engine, vaultFor: (isNew: boolean) => Vault): Promise<Database> {
    try {
      return await engine.exclusively(async () => {
        const format = await readFormat(engine);
        const vault = vaultFor(format === undefined);
        if (format) checkKey(format, vault);
        await engine.prepareForWriting?.();
        await engine.db.transaction().execute((transaction) => migrate(transaction, format, vault));
        return new Database(engine, vault);
      });
    } catch (error) {
      await engine.close();
      throw error;
    }
  }

  read<Tables>(): Kysely<Tables> {
    return (this.transaction ?? this.engine.db) as Kysely<Tables>;
  }

  /** Runs `work` as one transaction. When the storage is at fault, it throws a 503 that says so. */
  async write<Tables, Result>(work: (transaction: Kysely<Tables>) => Promise<Result>): Promise<Result> {
    if (this.transaction) return work(this.read());
    try {
      return await this.engine.db.transaction().execute(async (transaction) => {
        const result = await work(transaction as Kysely<unknown> as Kysely<Tables>);
        if (this.isChanging) await this.engine.announceChange?.(transaction);
        return result;
      });
    } catch (error) {
      throw this.explain(error);
    }
  }

  /** Makes all that `work` writes through the database that it is given one transaction. */
  atomically<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
    return this.write((transaction: Kysely<unknown>) => work(new Database(this.engine, this.vault, transaction)));
  }

  /** Runs a change to what replicas hold in memory. No other replica changes anything meanwhile, and all hear of it. */
  async change<Result>(task: () => Promise<Result>): Promise<Result> {
    this.isChanging = true;
    try {
      return await this.exclusively(task);
    } finally {
      this.isChanging = false;
    }
  }

  /** Runs `task` while no other replica runs one. */
  exclusively<Result>(task: () => Promise<Result>): Promise<Result> {
    return this.explaining(this.engine.exclusively(task));
  }

  /** The same outcome, but for a failure of the storage, which becomes a 503. */
  explaining<Result>(work: Promise<Result>): Promise<Result> {
    return work.catch((error) => Promise.reject(this.explain(error)));
  }

  /** A 503 for an error that the storage is to blame for, and any other error as it is. */
  explain(error: unknown): unknown {
    const advice = error instanceof Fault ? undefined : this.engine.adviceFor(error);
    return advice ? new Fault(503, `The database failed: ${messageOf(error)}. ${advice}`, { cause: error }) : error;
  }

  /** The next id of a kind, such as `server`. Ids are never used again. */
  nextId(kind: string): Promise<string> {
    return this.write(async (db: Counters) => {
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

  /** Runs `insert` with the next id of a kind. They share one transaction, since each commit waits for the disk. */
  writeNew<Tables, Result>(
    kind: string,
    insert: (transaction: Kysely<Tables>, id: string) => Promise<Result>,
  ): Promise<Result> {
    return this.atomically(async (database) => insert(database.read(), await database.nextId(kind)));
  }

  /** Whether anything of this kind has ever been stored. */
  async hasIssuedId(kind: string): Promise<boolean> {
    const db: Counters = this.read();
    return (await db.selectFrom("counters").select("name").where("name", "=", kind).executeTakeFirst()) !== undefined;
  }

  async eraseLeftovers(): Promise<void> {
    if (!this.transaction) await this.engine.eraseLeftovers?.();
  }

  close(): Promise<void> {
    return this.engine.close();
  }
}

export function byId(a: { id: string }, b: { id: string }): number {
  return Number(a.id) - Number(b.id);
}

/** As times are stored: ISO 8601 in UTC, which sorts as text. */
export function now(): string {
  return new Date().toISOString();
}

export function timeIn(ms: number): string {
  return new Date(Date.now() + ms).toISOString();
}
