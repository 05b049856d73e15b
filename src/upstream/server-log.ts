import { stripVTControlCharacters } from "node:util";
import { Emitter } from "../domain/emitter.ts";
import { Redactor } from "../domain/redactor.ts";
import type { ServerLogEntry } from "../domain/server.ts";

const KEPT_ENTRIES = 500;
const SHOWN_CHARACTERS = 2000;

interface Entry {
  time: number;
  source: ServerLogEntry["source"];
  text: string;
}

/** One server's recent stderr lines and connection events. Secrets come out when it is read, which is rare. */
export class ServerLog {
  readonly redactor = new Redactor();
  readonly grew = new Emitter();
  private entries: Entry[] = [];

  add(source: Entry["source"], text: string): void {
    this.entries.push({ time: Date.now(), source, text });
    if (this.entries.length >= 2 * KEPT_ENTRIES) this.entries = this.entries.slice(-KEPT_ENTRIES);
    this.grew.emit();
  }

  note(text: string): void {
    this.add("hub", this.clean(text));
  }

  recent(): ServerLogEntry[] {
    return this.entries
      .slice(-KEPT_ENTRIES)
      .map(({ time, source, text }) => ({ time: new Date(time).toISOString(), source, message: this.clean(text) }));
  }

  /** Makes text from or about the server fit to show. Cutting comes last, so that it cannot halve a secret. */
  clean(text: string): string {
    const cleaned = this.redactor.clean(stripVTControlCharacters(text));
    return cleaned.length > SHOWN_CHARACTERS ? `${cleaned.slice(0, SHOWN_CHARACTERS)}…` : cleaned;
  }
}
