import { randomUUID } from "node:crypto";
import type { ConversationQuery, ConversationSummary, ConversationView } from "../domain/chat.ts";
import { Fault, notFound } from "../domain/errors.ts";
import type { UserMessage } from "../domain/history.ts";
import { within } from "../domain/within.ts";
import type { Bus, Topic } from "../store/bus.ts";
import type { ConversationRows } from "../store/conversation-rows.ts";
import { now } from "../store/database.ts";
import { messageViews } from "./message-views.ts";
import { MAX_RESULT_IMAGES } from "./models/model.ts";
import { SavedTranscript } from "./saved-transcript.ts";
import { startOf } from "./start-of.ts";

const TITLE_LENGTH = 80;
const ROLL_CALL_MS = 1000;

interface TurnNotice {
  turnId: string;
  says: "are you running" | "running" | "deleted";
}

/**
 * Stored conversations, each held by at most one turn. A hold outlives a hub that is killed, so a turn that finds one
 * asks the replicas whether its holder still runs. If one answers too late, its turn can save nothing more, and ends.
 */
export class Conversations {
  private readonly notices: Topic<TurnNotice>;

  constructor(
    private readonly rows: ConversationRows,
    bus: Bus,
  ) {
    this.notices = bus.topic("conversation turns");
  }

  list(query: ConversationQuery): Promise<ConversationSummary[]> {
    return this.rows.list(query);
  }

  async read(id: string): Promise<ConversationView> {
    const { summary } = await this.get(id);
    return { ...summary, messages: messageViews(await this.rows.history(id)) };
  }

  async delete(id: string): Promise<void> {
    const { turnId } = await this.get(id);
    await this.rows.delete(id);
    if (turnId) this.notices.publish({ turnId, says: "deleted" });
  }

  /** Adds the user's message to a conversation, or to a new one, and holds it while `run` lasts. */
  async hold<Result>(
    { agentId, conversationId, message }: { agentId: string; conversationId?: string | null; message: string },
    turn: AbortController,
    run: (transcript: SavedTranscript) => Promise<Result>,
  ): Promise<Result> {
    const turnId = randomUUID();
    const stopListening = this.notices.on((notice) => {
      if (notice.turnId !== turnId || turn.signal.aborted) return;
      if (notice.says === "are you running") this.notices.publish({ turnId, says: "running" });
      if (notice.says === "deleted") turn.abort(new Fault(409, "The conversation was deleted."));
    });
    try {
      const transcript = conversationId
        ? await this.resume(conversationId, agentId, turnId, message)
        : await this.begin(agentId, turnId, message);
      return await run(transcript);
    } finally {
      stopListening();
    }
  }

  private async begin(agentId: string, turnId: string, message: string): Promise<SavedTranscript> {
    const event = { ...userMessage(message), time: now() };
    const title = startOf(message.trim(), TITLE_LENGTH).replace(/\s+/g, " ");
    const conversationId = await this.rows.insert(agentId, title, turnId, event);
    return new SavedTranscript(this.rows, { conversationId, turnId }, [event]);
  }

  private async resume(id: string, agentId: string, turnId: string, message: string): Promise<SavedTranscript> {
    const { summary, turnId: holder } = await this.get(id);
    if (summary.agentId !== agentId) throw notFound("conversation of this agent", id);
    const hold = { conversationId: id, turnId };
    if ((holder && (await this.isRunning(holder))) || !(await this.rows.take(hold, holder)))
      throw new Fault(409, "conversationId: a turn is running in this conversation. Wait for its end, or cancel it.");
    const transcript = new SavedTranscript(this.rows, hold, await this.rows.history(id, MAX_RESULT_IMAGES));
    await transcript.add(userMessage(message));
    return transcript;
  }

  private async isRunning(turnId: string): Promise<boolean> {
    let stopListening = (): void => {};
    const answer = new Promise<true>((resolve) => {
      stopListening = this.notices.on((notice) => {
        if (notice.turnId === turnId && notice.says === "running") resolve(true);
      });
    });
    this.notices.publish({ turnId, says: "are you running" });
    return (await within(ROLL_CALL_MS, answer).finally(stopListening)) ?? false;
  }

  private async get(id: string): Promise<{ summary: ConversationSummary; turnId: string | null }> {
    const found = /^\d+$/.test(id) && (await this.rows.find(id));
    if (!found) throw notFound("conversation", id);
    return found;
  }
}

function userMessage(text: string): UserMessage {
  return { kind: "user", parts: [text] };
}
