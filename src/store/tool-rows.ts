import type { Kysely } from "kysely";
import type { PageQuery } from "../domain/paging.ts";
import type { RawJson } from "../protocol/raw-json.ts";
import { type Database, now } from "./database.ts";
import { readPage } from "./paging.ts";

const KEPT_CHANGES_PER_SERVER = 200;

interface Tables {
  accepted_tools: { server_id: string; sealed_definitions: string };
  tool_changes: { server_id: string; position: number; time: string; digest: string; sealed_changes: string };
}

type Db = Kysely<Tables>;

/** By the server's own names. */
export type Definitions = ReadonlyMap<string, RawJson>;

export interface ChangedTool {
  tool: string;
  before: RawJson | undefined;
  after: RawJson | undefined;
}

interface StoredChange {
  id: string;
  time: string;
  tools: ChangedTool[];
}

/** Accepted definitions and the history of changes. They are sealed, as a catalog is. */
export class ToolRows {
  constructor(private readonly database: Database) {}

  /** By server. */
  async accepted(): Promise<Map<string, Definitions>> {
    const rows = await this.database.read<Tables>().selectFrom("accepted_tools").selectAll().execute();
    return new Map(
      rows.map(({ server_id, sealed_definitions }) => [
        server_id,
        new Map(this.database.vault.read<[string, RawJson][]>(`accepted tools ${server_id}`, sealed_definitions)),
      ]),
    );
  }

  async saveAccepted(serverId: string, definitions: Definitions): Promise<void> {
    const columns = { sealed_definitions: this.database.vault.seal(`accepted tools ${serverId}`, [...definitions]) };
    await this.database.write((db: Db) =>
      db
        .insertInto("accepted_tools")
        .values({ server_id: serverId, ...columns })
        .onConflict((conflict) => conflict.column("server_id").doUpdateSet(columns))
        .execute(),
    );
  }

  /** Storing a change twice does no harm. `digest` stands for the tools after it. */
  async addChange(serverId: string, digest: string, tools: ChangedTool[]): Promise<void> {
    const sealed_changes = this.database.vault.seal(`tool changes ${serverId}`, tools);
    await this.database.write(async (db: Db) => {
      const own = db.selectFrom("tool_changes").select(["position", "digest"]).where("server_id", "=", serverId);
      const latest = await own.orderBy("position", "desc").limit(1).executeTakeFirst();
      if (latest?.digest === digest) return;
      const position = (latest?.position ?? 0) + 1;
      await db
        .insertInto("tool_changes")
        .values({ server_id: serverId, position, time: now(), digest, sealed_changes })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      await db
        .deleteFrom("tool_changes")
        .where("server_id", "=", serverId)
        .where("position", "<=", position - KEPT_CHANGES_PER_SERVER)
        .execute();
    });
  }

  async changes(serverId: string, query: PageQuery): Promise<{ changes: StoredChange[]; nextCursor: string | null }> {
    const own = this.database.read<Tables>().selectFrom("tool_changes").selectAll().where("server_id", "=", serverId);
    const { rows, nextCursor } = await readPage(query, (position, count) =>
      own.where("position", "<", position).orderBy("position", "desc").limit(count).execute(),
    );
    const changes = rows.map(({ position, time, sealed_changes }) => ({
      id: String(position),
      time,
      tools: this.database.vault.read<ChangedTool[]>(`tool changes ${serverId}`, sealed_changes),
    }));
    return { changes, nextCursor };
  }

  async forget(serverId: string): Promise<void> {
    await this.database.write(async (db: Db) => {
      await db.deleteFrom("accepted_tools").where("server_id", "=", serverId).execute();
      await db.deleteFrom("tool_changes").where("server_id", "=", serverId).execute();
    });
  }
}
