import type { Kysely } from "kysely";
import { type Database, now, timeIn } from "./database.ts";

interface Tables {
  expiring_values: { name: string; sealed_value: string; expire_time: string };
}

type Db = Kysely<Tables>;

/** Small sealed values of one kind that outlast a restart, but not their lifetime. */
export class ExpiringValues<Value> {
  constructor(
    private readonly database: Database,
    private readonly kind: string,
    private readonly lifetimeMs: number,
  ) {}

  async get(key: string): Promise<Value | undefined> {
    const query = this.database.read<Tables>().selectFrom("expiring_values").selectAll();
    return this.valueOf(await this.database.explaining(query.where("name", "=", this.nameOf(key)).executeTakeFirst()));
  }

  async set(key: string, value: Value): Promise<void> {
    const name = this.nameOf(key);
    const columns = {
      sealed_value: this.database.vault.seal(name, value),
      expire_time: timeIn(this.lifetimeMs),
    };
    await this.database.write(async (db: Db) => {
      await db.deleteFrom("expiring_values").where("expire_time", "<", now()).execute();
      await db
        .insertInto("expiring_values")
        .values({ name, ...columns })
        .onConflict((conflict) => conflict.column("name").doUpdateSet(columns))
        .execute();
    });
  }

  /** Gives the value to one taker only. */
  async take(key: string): Promise<Value | undefined> {
    const row = await this.database.write((db: Db) =>
      db.deleteFrom("expiring_values").where("name", "=", this.nameOf(key)).returningAll().executeTakeFirst(),
    );
    return this.valueOf(row);
  }

  private nameOf(key: string): string {
    return `${this.kind} ${key}`;
  }

  private valueOf(row: Tables["expiring_values"] | undefined): Value | undefined {
    return row && row.expire_time > now() ? this.database.vault.read<Value>(row.name, row.sealed_value) : undefined;
  }
}
