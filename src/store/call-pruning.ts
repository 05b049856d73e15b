import type { Kysely } from "kysely";
import type { BatchRow, CallTables } from "./call-rows.ts";
import type { Database } from "./database.ts";

const PAYLOADS_PER_SLICE = 200;

type Db = Kysely<CallTables>;

/** Each deletion here is one short slice, and says whether there was anything to delete. */
export class CallPruning {
  private readonly db: Db;

  constructor(private readonly database: Database) {
    this.db = database.read();
  }

  batchesNewestFirst(): Promise<Pick<BatchRow, "id" | "size" | "end_time">[]> {
    return this.db.selectFrom("call_batches").select(["id", "size", "end_time"]).orderBy("end_time", "desc").execute();
  }

  async deleteBatches(ids: string[]): Promise<boolean> {
    if (ids.length === 0) return false;
    await this.database.write((db: Db) => db.deleteFrom("call_batches").where("id", "in", ids).execute());
    return true;
  }

  /** Of those that are older than `cutoff`, or not among the newest `kept`. */
  async deleteSomePayloads(kept: number, cutoff: string): Promise<boolean> {
    const newestFirst = this.db
      .selectFrom("call_payloads")
      .select("call_id")
      .orderBy("time", "desc")
      .limit(PAYLOADS_PER_SLICE);
    const surplus = await newestFirst.offset(kept).execute();
    const doomed = surplus.length > 0 ? surplus : await newestFirst.where("time", "<", cutoff).execute();
    if (doomed.length === 0) return false;
    const ids = doomed.map(({ call_id }) => call_id);
    await this.database.write((db: Db) => db.deleteFrom("call_payloads").where("call_id", "in", ids).execute());
    return true;
  }

  async deleteOldestTotals(cutoff: string): Promise<boolean> {
    const hours = this.db.selectFrom("call_totals").select("hour").where("hour", "<", cutoff);
    const oldest = await hours.orderBy("hour").limit(1).executeTakeFirst();
    if (!oldest) return false;
    await this.database.write((db: Db) => db.deleteFrom("call_totals").where("hour", "=", oldest.hour).execute());
    return true;
  }
}
