import type { Kysely } from "kysely";
import type { CallPayload } from "../domain/call-log.ts";
import { type Database, now } from "./database.ts";
import { inStatements } from "./paging.ts";

/** Stands for an agent's id in the totals over all of them. */
export const ALL_AGENTS = "*";

export interface CallTables {
  call_batches: {
    id: string;
    start_time: string;
    end_time: string;
    size: number;
    terms: string;
    names: string;
    labels: string;
    numbers: string;
  };
  call_totals: { hour: string; agent_id: string; rollup_id: string; total: string; by_tool: string };
  call_payloads: { call_id: string; time: string; sealed_payload: string };
  call_losses: { writer_id: string; time: string; calls: number | string };
}

type Db = Kysely<CallTables>;

export type BatchRow = CallTables["call_batches"];
export type BatchLabels = Omit<BatchRow, "end_time" | "terms" | "numbers">;
export type TotalsRow = CallTables["call_totals"];
export type PayloadRow = CallTables["call_payloads"];

/** The call log's tables. Each row has one writer, and storing it twice does no harm. */
export class CallRows {
  private readonly db: Db;

  constructor(private readonly database: Database) {
    this.db = database.read();
  }

  async saveBatches(rows: BatchRow[]): Promise<void> {
    if (rows.length === 0) return;
    const ids = rows.map(({ id }) => id);
    await this.database.write(async (db: Db) => {
      await db.deleteFrom("call_batches").where("id", "in", ids).execute();
      await db.insertInto("call_batches").values(rows).execute();
    });
  }

  /** The batches that touch a period and have all of the terms, newest first. */
  batchHeads(wanted: { since: number; until: number; terms: string[] }): Promise<Pick<BatchRow, "id" | "end_time">[]> {
    return this.db
      .selectFrom("call_batches")
      .select(["id", "end_time"])
      .where("end_time", ">=", new Date(wanted.since).toISOString())
      .where("start_time", "<=", new Date(wanted.until).toISOString())
      .where((row) => row.and(wanted.terms.map((term) => row("terms", "like", `%${term}%`))))
      .orderBy("end_time", "desc")
      .execute();
  }

  batchLabels(ids: string[]): Promise<BatchLabels[]> {
    const query = this.db.selectFrom("call_batches").select(["id", "start_time", "size", "names", "labels"]);
    return query.where("id", "in", ids).execute();
  }

  /** By id. */
  async batchNumbers(ids: string[]): Promise<Map<string, string>> {
    if (ids.length === 0) return new Map();
    const rows = await this.db.selectFrom("call_batches").select(["id", "numbers"]).where("id", "in", ids).execute();
    return new Map(rows.map(({ id, numbers }) => [id, numbers]));
  }

  async saveTotals(rows: TotalsRow[]): Promise<void> {
    if (rows.length === 0) return;
    await this.database.write(async (db: Db) => {
      for (const some of inStatements(rows)) {
        await db
          .insertInto("call_totals")
          .values(some)
          .onConflict((conflict) =>
            conflict
              .columns(["hour", "agent_id", "rollup_id"])
              .doUpdateSet(({ ref }) => ({ total: ref("excluded.total"), by_tool: ref("excluded.by_tool") })),
          )
          .execute();
      }
    });
  }

  async hoursWithTotals(from: string, to: string): Promise<string[]> {
    const hours = this.db.selectFrom("call_totals").select("hour").distinct().orderBy("hour");
    return (await hours.where("hour", ">=", from).where("hour", "<", to).execute()).map(({ hour }) => hour);
  }

  /** Of one agent, or of each. */
  totalsByAgent(hour: string, agentId: string | undefined): Promise<Pick<TotalsRow, "agent_id" | "total">[]> {
    const query = this.db.selectFrom("call_totals").select(["agent_id", "total"]).where("hour", "=", hour);
    return (agentId ? query.where("agent_id", "=", agentId) : query.where("agent_id", "!=", ALL_AGENTS)).execute();
  }

  totalsByTool(hour: string, agentId: string): Promise<Pick<TotalsRow, "by_tool">[]> {
    const query = this.db.selectFrom("call_totals").select("by_tool");
    return query.where("hour", "=", hour).where("agent_id", "=", agentId).execute();
  }

  sealPayload(callId: string, time: number, payload: CallPayload): PayloadRow {
    const sealed_payload = this.database.vault.seal(`call ${callId}`, payload);
    return { call_id: callId, time: new Date(time).toISOString(), sealed_payload };
  }

  async savePayloads(rows: PayloadRow[]): Promise<void> {
    await this.database.write((db: Db) =>
      db
        .insertInto("call_payloads")
        .values(rows)
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    );
  }

  async payload(callId: string): Promise<CallPayload | undefined> {
    const row = await this.db.selectFrom("call_payloads").selectAll().where("call_id", "=", callId).executeTakeFirst();
    return row && this.database.vault.read<CallPayload>(`call ${callId}`, row.sealed_payload);
  }

  async saveLosses(writerId: string, calls: number): Promise<void> {
    const columns = { time: now(), calls };
    await this.database.write((db: Db) =>
      db
        .insertInto("call_losses")
        .values({ writer_id: writerId, ...columns })
        .onConflict((conflict) => conflict.column("writer_id").doUpdateSet(columns))
        .execute(),
    );
  }

  async lossesOfOthers(writerId: string, since: string): Promise<number> {
    const { calls } = await this.db
      .selectFrom("call_losses")
      .select(({ fn }) => fn.sum("calls").as("calls"))
      .where("writer_id", "!=", writerId)
      .where("time", ">=", since)
      .executeTakeFirstOrThrow();
    return Number(calls);
  }
}
