import type { Happening } from "../domain/history.ts";

/** The history that a turn reads and adds to. */
export interface Transcript {
  readonly history: readonly Happening[];
  /** `wholeText` is that of a result that was cut. */
  add(event: Happening, wholeText?: string): Promise<void>;
  /** Adds the last event of the turn. */
  end(event: Happening): Promise<void>;
  /** For a position in `history`. */
  wholeText(position: number): Promise<string | undefined>;
}

/** For a client that keeps the conversation itself. */
export class UnsavedTranscript implements Transcript {
  private readonly wholeTexts = new Map<number, string | undefined>();

  constructor(readonly history: Happening[]) {}

  async add(event: Happening, wholeText?: string): Promise<void> {
    this.wholeTexts.set(this.history.length, wholeText);
    this.history.push(event);
  }

  end(event: Happening): Promise<void> {
    return this.add(event);
  }

  async wholeText(position: number): Promise<string | undefined> {
    return this.wholeTexts.get(position);
  }
}
