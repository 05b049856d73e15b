import { stripVTControlCharacters } from "node:util";
import { Emitter } from "../domain/emitter.ts";
import { Redactor } from "../domain/redactor.ts";
import type { ServerLogEntry } from "../domain/server.ts";

const KEPT_ENTRIES = 500;
const BATCH_MS = 250;
const SHOWN_CHARACTERS = 2000;
/** A server can make an error as long as a message, and no more than this is searched for secrets. */
const READ_CHARACTERS = 16_000;
const LONGEST_WORD = 4096;
/** What is left to move a terminal's cursor once escape sequences are out. */
const CONTROL_CHARACTER = /[^\P{Cc}\n\t]/gu;

interface Entry {
  time: number;
  source: ServerLogEntry["source"];
  text: string;
}

/** One server's recent stderr lines and connection events. Secrets come out when it is read, which is rare. */
export class ServerLog {
  readonly redactor = new Redactor();
  private readonly grew = new Emitter();
  private entries: Entry[] = [];

  add(source: Entry["source"], text: string): void {
    this.entries.push({ time: Date.now(), source, text });
    if (this.entries.length >= 2 * KEPT_ENTRIES) this.entries = this.entries.slice(-KEPT_ENTRIES);
    this.grew.emit();
  }

  note(text: string): void {
    this.add("hub", this.clean(text));
  }

  /** Tells of new entries, a moment's worth at a time. Returns the function that ends that. */
  follow(listener: (entries: ServerLogEntry[]) => void): () => void {
    let unseen = 0;
    let timer: NodeJS.Timeout | undefined;
    const send = (): void => {
      listener(this.recent(unseen));
      unseen = 0;
    };
    const stop = this.grew.on(() => {
      if (unseen++ === 0) timer = setTimeout(send, BATCH_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }

  recent(count = KEPT_ENTRIES): ServerLogEntry[] {
    return this.entries
      .slice(-Math.min(count, KEPT_ENTRIES))
      .map(({ time, source, text }) => ({ time: new Date(time).toISOString(), source, message: this.clean(text) }));
  }

  /** Makes text from or about the server fit to show. Cutting comes last, so that it cannot halve a secret. */
  clean(text: string, maxLength = SHOWN_CHARACTERS): string {
    const start = text.length > READ_CHARACTERS ? withoutLastWord(text.slice(0, READ_CHARACTERS)) : text;
    const cleaned = this.redactor.clean(stripVTControlCharacters(start)).replace(CONTROL_CHARACTER, " ");
    // A copy, because a slice would keep the whole of a large message alive.
    return Buffer.from(cleaned.length > maxLength ? `${cleaned.slice(0, maxLength)}…` : cleaned).toString();
  }
}

/** For text that has been cut, perhaps through a secret, whose first half the redactor would not know. */
export function withoutLastWord(text: string): string {
  const end = Math.max(text.lastIndexOf(" "), text.length - LONGEST_WORD, 0);
  return `${text.slice(0, end)}…`;
}
