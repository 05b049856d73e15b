import { Fault } from "../domain/errors.ts";
import type { Happening, HistoryEvent } from "../domain/history.ts";
import { Queue } from "../domain/queue.ts";
import type { Addition, ConversationRows, Hold } from "../store/conversation-rows.ts";
import { now } from "../store/database.ts";
import type { Transcript } from "./transcript.ts";

/** A stored conversation, for as long as one turn holds it. An event counts once it has been saved. */
export class SavedTranscript implements Transcript {
  private readonly saves = new Queue();

  constructor(
    private readonly rows: ConversationRows,
    readonly hold: Hold,
    readonly history: HistoryEvent[],
  ) {}

  add(event: Happening, wholeText?: string): Promise<void> {
    return this.save(event, { wholeText });
  }

  end(event: Happening): Promise<void> {
    return this.save(event, { endsTurn: true });
  }

  wholeText(position: number): Promise<string | undefined> {
    return this.rows.wholeText(this.hold.conversationId, position);
  }

  private save(happening: Happening, options: Pick<Addition, "wholeText" | "endsTurn">): Promise<void> {
    return this.saves.run(async () => {
      const event = { ...happening, time: now() };
      if (!(await this.rows.add(this.hold, { position: this.history.length, event, ...options })))
        throw new Fault(409, "The conversation was deleted, or another turn has taken it over.");
      this.history.push(event);
    });
  }
}
