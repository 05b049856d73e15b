import type { OAuthRows } from "../../store/oauth-rows.ts";
import type { OAuthTarget } from "./oauth-target.ts";
import type { OAuthRecord } from "./record.ts";

export interface Row {
  rows: OAuthRows<OAuthRecord>;
  serverId: string;
}

/** One OAuth record in memory, shared by every connection that may use it. Without a row it is only in memory. */
export class Keyring {
  record: OAuthRecord;
  private readonly underWay = new Map<string, Promise<unknown>>();

  constructor(
    /** The settings that own the record. Others with their binding only borrow its tokens. */
    public owner: OAuthTarget,
    private row?: Row,
  ) {
    this.record = this.usable(undefined);
  }

  async load(): Promise<void> {
    const stored = await this.row?.rows.get(this.row.serverId);
    if (this.row) this.record = this.usable(stored);
  }

  /** `next` is given the record as it is stored now, and no replica changes that until `next` has ended. */
  async change(next: (record: OAuthRecord) => Promise<OAuthRecord>): Promise<void> {
    if (!this.row) {
      this.record = await next(this.record);
      return;
    }
    await this.row.rows.change(this.row.serverId, (stored) => next(this.usable(stored)));
    await this.load();
  }

  async set(record: OAuthRecord): Promise<void> {
    await this.row?.rows.set(this.row.serverId, record);
    await this.load();
  }

  /** Whoever asks for the same `key` while `task` runs shares its outcome. */
  share<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const outcome = this.underWay.get(key) ?? task().finally(() => this.underWay.delete(key));
    this.underWay.set(key, outcome);
    return outcome as Promise<Result>;
  }

  /** Keeps it from writing to a row that now belongs to other settings. */
  detach(): void {
    this.row = undefined;
  }

  async settled(): Promise<void> {
    await Promise.allSettled(this.underWay.values());
  }

  private usable(stored: OAuthRecord | undefined): OAuthRecord {
    const { binding } = this.owner;
    return stored?.binding === binding ? stored : { binding };
  }
}
