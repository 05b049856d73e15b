import type { KeyRequest, KeyView, NewKeyView } from "../domain/agent.ts";
import { Emitter } from "../domain/emitter.ts";
import { Fault, notFound } from "../domain/errors.ts";
import type { KeyRecord, KeyRows } from "../store/key-rows.ts";
import type { Agents } from "./agents.ts";
import { hashOf, newSecret } from "./own-secrets.ts";
import type { Writes } from "./writes.ts";

const SAVE_LAST_USE_MS = 30_000;

/** Who a request comes from. */
export interface Identity {
  readonly agentId: string;
  readonly keyId: string;
}

interface Key extends Identity {
  readonly record: KeyRecord;
  readonly expiresAtMs: number;
  /** By this replica, and 0 for never. */
  lastUsedMs: number;
  storedUseMs: number;
}

/** Agents' keys. */
export class Keys {
  readonly revoked = new Emitter<string>();
  private readonly byHash = new Map<string, Key>();
  /** The keys that have been presented. Hashing one anew each time would be a thirtieth of a small call. */
  private readonly bySecret = new Map<string, Key>();
  private readonly byId = new Map<string, Key>();
  private readonly timer = setInterval(() => this.saveLastUse(), SAVE_LAST_USE_MS);

  constructor(
    records: KeyRecord[],
    private readonly rows: KeyRows,
    private readonly agents: Agents,
    private readonly writes: Writes,
  ) {
    for (const record of records) this.put(record);
    writes.onOutdated(() => this.reload());
    agents.changed.on((agentId) => {
      if (!agents.find(agentId)) for (const key of this.keysOf(agentId)) this.forget(key);
    });
  }

  /** Throws a 401 or a 403 that says what is wrong with the key. */
  authenticate(secret: string): Identity {
    const key = this.bySecret.get(secret) ?? this.recognise(secret);
    const now = Date.now();
    const refusal = this.refusalOf(key, now);
    if (refusal || !key) throw refusal;
    key.lastUsedMs = now;
    return key;
  }

  isValid(keyId: string): boolean {
    return this.refusalOf(this.byId.get(keyId), Date.now()) === undefined;
  }

  /** Other replicas may have stored a later use than this one has seen. */
  async list(agentId: string): Promise<KeyView[]> {
    const stored = await this.rows.all(this.agents.get(agentId).id);
    return stored.map((record) => keyView(record, this.byId.get(record.id)?.lastUsedMs));
  }

  create(agentId: string, { name = null, expiresAt = null }: KeyRequest): Promise<NewKeyView> {
    return this.writes.run(async () => {
      const secret = newSecret("tyk");
      const record = await this.rows.insert({
        agentId: this.agents.get(agentId).id,
        hash: hashOf(secret),
        name,
        expiresAt,
      });
      this.put(record);
      return { ...keyView(record), key: secret };
    });
  }

  revoke(agentId: string, keyId: string): Promise<void> {
    return this.writes.run(async () => {
      const key = this.byId.get(keyId);
      if (key?.agentId !== this.agents.get(agentId).id) throw notFound("key of this agent", keyId);
      await this.rows.delete(keyId);
      this.forget(key);
    });
  }

  close(): void {
    clearInterval(this.timer);
    this.saveLastUse();
  }

  private async reload(): Promise<void> {
    const records = new Map((await this.rows.all()).map((record) => [record.hash, record]));
    for (const [hash, key] of this.byHash) if (!records.has(hash)) this.forget(key);
    for (const record of records.values()) if (!this.byHash.has(record.hash)) this.put(record);
  }

  private recognise(secret: string): Key | undefined {
    const key = this.byHash.get(hashOf(secret));
    if (key) this.bySecret.set(secret, key);
    return key;
  }

  private refusalOf(key: Key | undefined, now: number): Fault | undefined {
    if (!key)
      return new Fault(
        401,
        "The agent key is unknown or has been revoked. Make one with POST /api/v1/agents/{id}/keys.",
      );
    if (key.expiresAtMs <= now) return new Fault(401, "The agent key has expired. Make a new one.");
    if (!this.agents.find(key.agentId)?.settings.enabled)
      return new Fault(403, "This key's agent is disabled. Enable it.");
    return undefined;
  }

  private keysOf(agentId: string): Key[] {
    return [...this.byId.values()].filter((key) => key.agentId === agentId);
  }

  private put(record: KeyRecord): void {
    const expiresAtMs = record.expiresAt ? Date.parse(record.expiresAt) : Number.POSITIVE_INFINITY;
    const key = { keyId: record.id, agentId: record.agentId, record, expiresAtMs, lastUsedMs: 0, storedUseMs: 0 };
    this.byHash.set(record.hash, key);
    this.byId.set(record.id, key);
  }

  private forget({ record }: Key): void {
    this.bySecret.clear();
    this.byHash.delete(record.hash);
    this.byId.delete(record.id);
    this.revoked.emit(record.id);
  }

  private saveLastUse(): void {
    const unsaved = (): Key[] => [...this.byId.values()].filter((key) => key.lastUsedMs !== key.storedUseMs);
    if (unsaved().length === 0) return;
    this.writes.inBackground("when keys were last used", async () => {
      const uses = unsaved().map((key) => ({ key, timeMs: key.lastUsedMs }));
      await this.rows.saveLastUse(uses.map(({ key, timeMs }) => keyView(key.record, timeMs)));
      for (const { key, timeMs } of uses) key.storedUseMs = timeMs;
    });
  }
}

function keyView(record: KeyRecord, lastUsedMs = 0): KeyView {
  const { id, name, expiresAt, createTime } = record;
  const latestMs = Math.max(lastUsedMs, record.lastUsedAt ? Date.parse(record.lastUsedAt) : 0);
  return { id, name, expiresAt, lastUsedAt: latestMs ? new Date(latestMs).toISOString() : null, createTime };
}
