import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Kysely } from "kysely";
import { Fault } from "../domain/errors.ts";
import { type Database, now, timeIn } from "./database.ts";

interface Tables {
  oauth_records: {
    server_id: string;
    sealed_record: string | null;
    lease_id: string | null;
    lease_expire_time: string;
  };
  servers: { id: string; deleted: number };
}

type Db = Kysely<Tables>;

/** Longer than a request for tokens may take. After a crash, the other replicas wait this long at most. */
const LEASE_MS = 15_000;
const POLL_MS = 50;
const NO_LEASE = { lease_id: null, lease_expire_time: "" };

/** Each server's sealed OAuth record, and the lease that lets one replica at a time spend its refresh token. */
export class OAuthRows<Value> {
  constructor(private readonly database: Database) {}

  async get(serverId: string): Promise<Value | undefined> {
    const query = this.database.read<Tables>().selectFrom("oauth_records").select("sealed_record");
    const sealed = (await query.where("server_id", "=", serverId).executeTakeFirst())?.sealed_record;
    return sealed ? this.database.vault.read<Value>(`oauth ${serverId}`, sealed) : undefined;
  }

  /** Ends any lease, so that a change under way cannot overwrite `value`. */
  async set(serverId: string, value: Value): Promise<void> {
    const columns = { sealed_record: this.seal(serverId, value), ...NO_LEASE };
    await this.database.write((db: Db) =>
      db
        .insertInto("oauth_records")
        .values({ server_id: serverId, ...columns })
        .onConflict((conflict) => conflict.column("server_id").doUpdateSet(columns))
        .execute(),
    );
  }

  /** Gives `next` the value as it is once the lease is held. Its answer is dropped if the row was set or erased since. */
  async change(serverId: string, next: (stored: Value | undefined) => Promise<Value>): Promise<void> {
    const leaseId = randomUUID();
    while (!(await this.tryLease(serverId, leaseId))) await sleep(POLL_MS);
    let sealed_record: string | undefined;
    try {
      sealed_record = this.seal(serverId, await next(await this.get(serverId)));
    } finally {
      await this.database.write((db: Db) =>
        db
          .updateTable("oauth_records")
          .set({ sealed_record, ...NO_LEASE })
          .where("server_id", "=", serverId)
          .where("lease_id", "=", leaseId)
          .execute(),
      );
    }
  }

  async erase(serverId: string): Promise<void> {
    await this.eraseWhere((db) => db.deleteFrom("oauth_records").where("server_id", "=", serverId).executeTakeFirst());
  }

  /** For a hub that stopped between deleting a server and erasing its record. A full disk leaves it to the next start. */
  async eraseOfDeletedServers(): Promise<void> {
    try {
      await this.eraseWhere((db) =>
        db
          .deleteFrom("oauth_records")
          .where("server_id", "in", db.selectFrom("servers").select("id").where("deleted", "=", 1))
          .executeTakeFirst(),
      );
    } catch (error) {
      if (!(this.database.explain(error) instanceof Fault)) throw error;
    }
  }

  private async eraseWhere(remove: (db: Db) => Promise<{ numDeletedRows: bigint }>): Promise<void> {
    const { numDeletedRows } = await this.database.write(remove);
    if (numDeletedRows > 0) await this.database.eraseLeftovers();
  }

  private async tryLease(serverId: string, leaseId: string): Promise<boolean> {
    const lease = { lease_id: leaseId, lease_expire_time: timeIn(LEASE_MS) };
    const taken = await this.database.write((db: Db) =>
      db
        .insertInto("oauth_records")
        .values({ server_id: serverId, ...lease })
        .onConflict((conflict) =>
          conflict.column("server_id").doUpdateSet(lease).where("oauth_records.lease_expire_time", "<", now()),
        )
        .returning("server_id")
        .executeTakeFirst(),
    );
    return taken !== undefined;
  }

  private seal(serverId: string, value: Value): string {
    return this.database.vault.seal(`oauth ${serverId}`, value);
  }
}
