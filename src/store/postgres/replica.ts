import type { Generated, Kysely } from "kysely";
import type { Logger } from "../../domain/logger.ts";
import type { ServerHealth } from "../../domain/server.ts";
import { Bus } from "../bus.ts";
import { byId, type Database } from "../database.ts";
import { Line } from "./line.ts";
import { Membership, REPLICA_NAME_PREFIX } from "./membership.ts";
import { Notices } from "./notices.ts";

interface Tables {
  cluster: { changes: number };
  /** PostgreSQL gives each version of a row an `xmin` of its own. */
  replicas: { id: string; name: string; server_health: string; xmin: Generated<string> };
}

interface ReplicaReport {
  id: string;
  name: string;
  /** By server id. */
  health: Record<string, ServerHealth>;
}

/** This hub as one of several on a PostgreSQL database. */
export class Replica {
  readonly line: Line;
  readonly notices: Notices;
  readonly membership: Membership;
  readonly bus: Bus;

  private constructor(
    readonly id: string,
    private readonly database: Database,
    url: string,
    logger: Logger,
  ) {
    this.line = new Line(url, REPLICA_NAME_PREFIX + id, logger);
    this.notices = new Notices(this.line, database.vault, id);
    this.membership = new Membership(this.line, id);
    this.bus = new Bus(this.notices);
  }

  /** Every start gets a new id. Its bus works at once, and it can become the home once its membership has begun. */
  static async connect(database: Database, url: string, logger: Logger): Promise<Replica> {
    const replica = new Replica(await database.nextId("replica"), database, url, logger);
    await replica.line.open();
    return replica;
  }

  get isHome(): boolean {
    return this.membership.isHome;
  }

  isAlive(replicaId: string): boolean {
    return this.membership.state.members.includes(replicaId);
  }

  async changeCount(): Promise<number> {
    const query = this.database.read<Tables>().selectFrom("cluster").select("changes");
    return (await query.executeTakeFirstOrThrow()).changes;
  }

  async report(name: string, health: ReplicaReport["health"]): Promise<void> {
    const columns = { name, server_health: JSON.stringify(health) };
    await this.database.write((db: Kysely<Tables>) =>
      db
        .insertInto("replicas")
        .values({ id: this.id, ...columns })
        .onConflict((conflict) => conflict.column("id").doUpdateSet(columns))
        .execute(),
    );
    await this.database.explaining(this.clearOutReports());
  }

  /** Those of the replicas that are alive. */
  async reports(): Promise<ReplicaReport[]> {
    await this.membership.poll();
    const rows = await this.database.read<Tables>().selectFrom("replicas").selectAll().execute();
    return rows
      .filter(({ id }) => this.isAlive(id))
      .sort(byId)
      .map(({ id, name, server_health }) => ({ id, name, health: JSON.parse(server_health) }));
  }

  async close(): Promise<void> {
    this.membership.close();
    await this.notices.flushed();
    await this.line.close();
  }

  /** A replica that seems gone may be back at any moment and report again, so only the row versions seen before go. */
  private async clearOutReports(): Promise<void> {
    const db = this.database.read<Tables>();
    const rows = await db.selectFrom("replicas").select(["id", "xmin"]).execute();
    await this.membership.poll();
    for (const { id, xmin } of rows)
      if (!this.isAlive(id)) await db.deleteFrom("replicas").where("id", "=", id).where("xmin", "=", xmin).execute();
  }
}
