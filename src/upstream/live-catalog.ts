import { setTimeout as sleep } from "node:timers/promises";
import { Emitter } from "../domain/emitter.ts";
import { messageOf } from "../domain/errors.ts";
import { type Catalog, LIST_NAMES, type ListName, type ListTopic, listsUnder } from "../protocol/catalog.ts";
import type { Greeted } from "./handshake.ts";
import { readLists } from "./read-lists.ts";
import type { ServerLog } from "./server-log.ts";

/** A storm of change notices costs one reading in this long. */
const PAUSE_MS = 300;
const MAX_RETRY_PAUSE_MS = 30_000;

/** What one connection offers, read again whenever the server says that it has changed. */
export class LiveCatalog {
  readonly changed = new Emitter<Catalog>();
  current: Catalog | undefined;
  private readonly outdated = new Set<ListName>();
  private isReading = false;
  private timeoutMs = 0;

  constructor(
    private readonly session: Greeted,
    private readonly log: ServerLog,
  ) {}

  /** Reads every list, and follows changes from then on. */
  async load(previous: Catalog | undefined, timeoutMs: number): Promise<Catalog> {
    const { channel, dialect, relay } = this.session;
    this.timeoutMs = timeoutMs;
    relay.listChanged.on((topic) => this.invalidate(listsUnder(topic)));
    channel.disturbed.on(() => this.invalidate(LIST_NAMES));
    await dialect.followLists?.(() => this.invalidate(LIST_NAMES));
    this.outdated.clear();
    this.current = await readLists(dialect, LIST_NAMES, { previous, timeoutMs, log: this.log });
    void this.catchUp();
    return this.current;
  }

  /** Reads the lists of a topic now, for a server that does not announce their changes. */
  async reread(topic: ListTopic): Promise<void> {
    await this.read(listsUnder(topic));
  }

  private invalidate(names: readonly ListName[]): void {
    for (const name of names) this.outdated.add(name);
    void this.catchUp();
  }

  private async catchUp(): Promise<void> {
    if (this.isReading || !this.current) return;
    this.isReading = true;
    for (let pauseMs = PAUSE_MS; this.outdated.size > 0 && !this.session.channel.fault; ) {
      const names = [...this.outdated];
      this.outdated.clear();
      try {
        await this.read(names);
        pauseMs = PAUSE_MS;
      } catch (error) {
        if (!this.session.channel.fault) this.log.note(messageOf(error));
        for (const name of names) this.outdated.add(name);
        pauseMs = Math.min(2 * pauseMs, MAX_RETRY_PAUSE_MS);
      }
      await sleep(pauseMs, undefined, { ref: false });
    }
    this.isReading = false;
  }

  private async read(names: readonly ListName[]): Promise<void> {
    const fresh = await readLists(this.session.dialect, names, {
      previous: this.current,
      timeoutMs: this.timeoutMs,
      log: this.log,
    });
    // Other lists may have been read in the meantime.
    const lists = { ...(this.current ?? fresh).lists };
    for (const name of names) lists[name] = fresh.lists[name];
    this.current = { ...fresh, lists };
    this.changed.emit(this.current);
  }
}
