import type { Kysely } from "kysely";
import type { ConversationQuery, ConversationSummary } from "../domain/chat.ts";
import type { HistoryEvent, Image } from "../domain/history.ts";
import { type Database, now } from "./database.ts";
import { positionOf } from "./paging.ts";

interface Tables {
  conversations: {
    id: string;
    /** The id as a number, to sort by. */
    position: number;
    agent_id: string;
    sealed_title: string;
    /** The one turn that may add to the conversation now. */
    turn_id: string | null;
    create_time: string;
    update_time: string;
  };
  conversation_events: {
    conversation_id: string;
    position: number;
    sealed_event: string;
    /** Of a result that was cut. It is read only when the model asks for more. */
    sealed_whole_text: string | null;
    /** Of a result. Its event lists them without their data, since a model is shown only the latest few. */
    sealed_images: string | null;
  };
}

type Db = Kysely<Tables>;

/** A turn's right to add to a conversation. */
export interface Hold {
  conversationId: string;
  turnId: string;
}

export interface Addition {
  position: number;
  event: HistoryEvent;
  wholeText?: string;
  /** Frees the conversation for the next turn. */
  endsTurn?: boolean;
}

export class ConversationRows {
  constructor(private readonly database: Database) {}

  async list({ agentId, before, limit }: ConversationQuery): Promise<ConversationSummary[]> {
    let query = this.database.read<Tables>().selectFrom("conversations").selectAll();
    if (agentId) query = query.where("agent_id", "=", agentId);
    if (before) query = query.where("position", "<", positionOf(before));
    return (await query.orderBy("position", "desc").limit(limit).execute()).map((row) => this.summaryOf(row));
  }

  async find(id: string): Promise<{ summary: ConversationSummary; turnId: string | null } | undefined> {
    const query = this.database.read<Tables>().selectFrom("conversations").selectAll();
    const row = await query.where("id", "=", id).executeTakeFirst();
    return row && { summary: this.summaryOf(row), turnId: row.turn_id };
  }

  /** Images have their data only in the last `resultsWithImages` results that have any. */
  async history(id: string, resultsWithImages = 0): Promise<HistoryEvent[]> {
    const { vault } = this.database;
    const query = this.database.read<Tables>().selectFrom("conversation_events").where("conversation_id", "=", id);
    const rows = await query.select(["position", "sealed_event"]).orderBy("position").execute();
    const events = rows.map((row) =>
      vault.read<HistoryEvent>(`conversation ${id} event ${row.position}`, row.sealed_event),
    );
    const latest = query.where("sealed_images", "is not", null).orderBy("position", "desc").limit(resultsWithImages);
    for (const { position, sealed_images } of await latest.select(["position", "sealed_images"]).execute()) {
      const event = events[position];
      if (event?.kind === "result" && sealed_images)
        event.images = vault.read(`conversation ${id} images ${position}`, sealed_images);
    }
    return events;
  }

  async wholeText(id: string, position: number): Promise<string | undefined> {
    const query = this.database.read<Tables>().selectFrom("conversation_events").select("sealed_whole_text");
    const row = await query.where("conversation_id", "=", id).where("position", "=", position).executeTakeFirst();
    if (!row?.sealed_whole_text) return undefined;
    return this.database.vault.read(`conversation ${id} text ${position}`, row.sealed_whole_text);
  }

  /** Gives the id of the new conversation, which `turnId` holds. */
  insert(agentId: string, title: string, turnId: string, event: HistoryEvent): Promise<string> {
    return this.database.writeNew("conversation", async (db: Db, id) => {
      const row = {
        id,
        position: Number(id),
        agent_id: agentId,
        sealed_title: this.database.vault.seal(`conversation ${id}`, title),
        turn_id: turnId,
        create_time: event.time,
        update_time: event.time,
      };
      await db.insertInto("conversations").values(row).execute();
      await this.insertEvent(db, id, { position: 0, event });
      return id;
    });
  }

  /** Takes a conversation that is free, or that `deadTurnId` still holds, and says whether it could. */
  async take({ conversationId, turnId }: Hold, deadTurnId: string | null): Promise<boolean> {
    const { numUpdatedRows } = await this.database.write((db: Db) =>
      db
        .updateTable("conversations")
        .set({ turn_id: turnId })
        .where("id", "=", conversationId)
        .where((row) => row.or([row("turn_id", "is", null), row("turn_id", "=", deadTurnId)]))
        .executeTakeFirstOrThrow(),
    );
    return numUpdatedRows > 0n;
  }

  /** Adds nothing, and says so, if the turn no longer holds the conversation. */
  add({ conversationId, turnId }: Hold, addition: Addition): Promise<boolean> {
    return this.database.write(async (db: Db) => {
      const { numUpdatedRows } = await db
        .updateTable("conversations")
        .set({ turn_id: addition.endsTurn ? null : turnId, update_time: now() })
        .where("id", "=", conversationId)
        .where("turn_id", "=", turnId)
        .executeTakeFirstOrThrow();
      if (numUpdatedRows > 0n) await this.insertEvent(db, conversationId, addition);
      return numUpdatedRows > 0n;
    });
  }

  async delete(id: string): Promise<void> {
    await this.database.write((db: Db) => db.deleteFrom("conversations").where("id", "=", id).execute());
  }

  private async insertEvent(db: Db, id: string, { position, event, wholeText }: Addition): Promise<void> {
    const { vault } = this.database;
    const images = event.kind === "result" && event.images.length > 0 ? event.images : undefined;
    const lightEvent = images ? { ...event, images: images.map(withoutData) } : event;
    const row = {
      conversation_id: id,
      position,
      sealed_event: vault.seal(`conversation ${id} event ${position}`, lightEvent),
      sealed_whole_text: wholeText ? vault.seal(`conversation ${id} text ${position}`, wholeText) : null,
      sealed_images: images ? vault.seal(`conversation ${id} images ${position}`, images) : null,
    };
    await db.insertInto("conversation_events").values(row).execute();
  }

  private summaryOf(row: Tables["conversations"]): ConversationSummary {
    return {
      id: row.id,
      agentId: row.agent_id,
      title: this.database.vault.read(`conversation ${row.id}`, row.sealed_title),
      createTime: row.create_time,
      updateTime: row.update_time,
    };
  }
}

function withoutData({ mediaType }: Image): Image {
  return { mediaType, source: { data: "" } };
}
