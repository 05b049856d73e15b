import type { Kysely } from "kysely";
import type { ApprovalSummary } from "../domain/approval.ts";
import type { RawJson } from "../protocol/raw-json.ts";
import { byId, type Database, now } from "./database.ts";
import { ExpiringValues } from "./expiring-values.ts";

/** Longer than any request waits. */
const DECISION_KEPT_MS = 10 * 60 * 1000;

interface Tables {
  approvals: { id: string; holder: string; held_until: string; summary: string; sealed_request: string };
}

type Db = Kysely<Tables>;

export interface StoredApproval extends ApprovalSummary {
  title: string;
  details: RawJson;
}

export interface Decision {
  state: "approved" | "denied";
  decidedBy: string;
  reason: string;
}

/** Pending approvals. A row counts only while the hub whose call waits for it keeps renewing its hold. */
export class ApprovalRows {
  constructor(private readonly database: Database) {}

  nextId(): Promise<string> {
    return this.database.nextId("approval");
  }

  async held(): Promise<StoredApproval[]> {
    const rows = await this.database
      .read<Tables>()
      .selectFrom("approvals")
      .selectAll()
      .where("held_until", ">", now())
      .execute();
    return rows.sort(byId).map(({ id, summary, sealed_request }) => ({
      ...JSON.parse(summary),
      ...this.database.vault.read<object>(`approval ${id}`, sealed_request),
    }));
  }

  async insert({ title, details, ...summary }: StoredApproval, holder: string, heldUntil: string): Promise<void> {
    const { id } = summary;
    const sealed_request = this.database.vault.seal(`approval ${id}`, { title, details });
    const row = { id, holder, held_until: heldUntil, summary: JSON.stringify(summary), sealed_request };
    await this.database.write((db: Db) => db.insertInto("approvals").values(row).execute());
  }

  /** Takes it for one decider only. The decision is kept for a while, since its holder may not be listening. */
  decide(id: string, decision: Decision): Promise<ApprovalSummary | undefined> {
    return this.database.atomically(async (transaction) => {
      const row = await transaction
        .read<Tables>()
        .deleteFrom("approvals")
        .where("id", "=", id)
        .where("held_until", ">", now())
        .returning(["holder", "summary"])
        .executeTakeFirst();
      if (!row) return undefined;
      await decisionsFor(row.holder, transaction).set(id, decision);
      return JSON.parse(row.summary);
    });
  }

  decisionOn(id: string, holder: string): Promise<Decision | undefined> {
    return decisionsFor(holder, this.database).get(id);
  }

  async delete(id: string): Promise<void> {
    await this.database.write((db: Db) => db.deleteFrom("approvals").where("id", "=", id).execute());
  }

  /** Gives the ids of the holder's rows. */
  async renew(holder: string, heldUntil: string): Promise<string[]> {
    const rows = await this.database.write((db: Db) =>
      db.updateTable("approvals").set({ held_until: heldUntil }).where("holder", "=", holder).returning("id").execute(),
    );
    return rows.map(({ id }) => id);
  }

  /** Ends every hold, and deletes the rows that nobody has held since `abandonedBefore`. */
  async releaseAll(abandonedBefore: string): Promise<void> {
    await this.database.write(async (db: Db) => {
      await db.deleteFrom("approvals").where("held_until", "<", abandonedBefore).execute();
      await db.updateTable("approvals").set({ held_until: now() }).where("held_until", ">", now()).execute();
    });
  }
}

/** By holder, since a restored backup may bring another hub's decision on the same id. */
function decisionsFor(holder: string, database: Database): ExpiringValues<Decision> {
  return new ExpiringValues(database, `decision for ${holder}`, DECISION_KEPT_MS);
}
