import { hash } from "node:crypto";
import type { Emitter } from "../../domain/emitter.ts";
import type { Carrier } from "../bus.ts";
import type { Vault } from "../vault.ts";
import type { Line } from "./line.ts";

/** PostgreSQL takes under 8,000 bytes a notification. */
const PART_LENGTH = 7900;
const SEND = "select pg_notify(channel, payload) from unnest($1::text[], $2::text[]) as parts(channel, payload)";

/**
 * The bus between replicas, on LISTEN and NOTIFY. What gathers while one statement is under way goes in the next,
 * sealed and cut into parts. The parts of one transaction arrive together and in order.
 */
export class Notices implements Carrier {
  readonly restored: Emitter;
  private readonly receivers = new Map<string, (notice: unknown) => void>();
  private outbox = new Map<string, unknown[]>();
  private nextFlush: Promise<boolean> | undefined;
  private lastFlush = Promise.resolve(true);
  private arriving = "";

  constructor(
    private readonly line: Line,
    private readonly vault: Vault,
    private readonly replicaId: string,
  ) {
    this.restored = line.restored;
    line.notified.on(({ channel, payload = "" }) => this.takePart(channel, payload));
  }

  /** A notice is dropped if the database cannot be reached. */
  send(topic: string, notice: unknown): void {
    const notices = this.outbox.get(topic) ?? [];
    this.outbox.set(topic, notices);
    notices.push(notice);
    this.nextFlush ??= this.lastFlush.then(() => new Promise(setImmediate)).then(() => this.flush());
  }

  /** Whether the notices sent so far are known to have been delivered. */
  flushed(): Promise<boolean> {
    return this.nextFlush ?? this.lastFlush;
  }

  receive(topic: string, deliver: (notice: unknown) => void): void {
    this.receivers.set(channelOf(topic), deliver);
    this.line.listen(channelOf(topic));
  }

  private flush(): Promise<boolean> {
    const channels: string[] = [];
    const payloads: string[] = [];
    for (const [topic, notices] of this.outbox) {
      const channel = channelOf(topic);
      const sealed = this.vault.seal(channel, notices);
      for (let start = 0; start < sealed.length; start += PART_LENGTH) {
        channels.push(channel);
        payloads.push(`${this.replicaId} ${start} ${sealed.length} ${sealed.slice(start, start + PART_LENGTH)}`);
      }
    }
    this.outbox = new Map();
    this.nextFlush = undefined;
    this.lastFlush = this.line.query(SEND, [channels, payloads]).then(
      () => true,
      () => false,
    );
    return this.lastFlush;
  }

  private takePart(channel: string, payload: string): void {
    const deliver = this.receivers.get(channel);
    const [sender, start, length, part = ""] = payload.split(" ");
    if (!deliver || sender === this.replicaId) return;
    this.arriving = start === "0" ? part : this.arriving + part;
    if (this.arriving.length < Number(length)) return;
    const notices = this.vault.open<unknown[]>(channel, this.arriving) ?? [];
    this.arriving = "";
    for (const notice of notices) deliver(notice);
  }
}

function channelOf(topic: string): string {
  return `toolyard_${hash("sha256", topic).slice(0, 24)}`;
}
