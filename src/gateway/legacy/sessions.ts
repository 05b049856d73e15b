import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import { Emitter } from "../../domain/emitter.ts";
import { Fault } from "../../domain/errors.ts";
import { Queue } from "../../domain/queue.ts";
import type { LogLevel } from "../../protocol/log-levels.ts";
import type { ClientCapabilities } from "../../protocol/questions.ts";
import type { Bus, Topic } from "../../store/bus.ts";
import type { Database } from "../../store/database.ts";
import { ExpiringValues } from "../../store/expiring-values.ts";

const CACHED_SESSIONS = 10_000;
const CACHE_LIFETIME_MS = 5 * 60 * 1000;
const STATE_LIFETIME_MS = 30 * 24 * 60 * 60 * 1000;

/** What was settled at `initialize`. It travels sealed in the session id, so the hub need not keep it. */
export interface Terms {
  readonly name: string;
  readonly revision: string;
  readonly capabilities: ClientCapabilities;
}

/** What a client has changed since. It is stored only for the sessions that change any of it. */
export interface SessionState {
  logLevel?: LogLevel;
  subscriptions?: string[];
  hasEnded?: boolean;
}

export interface Session extends Terms {
  readonly id: string;
  readonly keyId: string;
  state: SessionState;
}

export interface SessionChange {
  name: string;
  state: SessionState;
}

/** Legacy clients' sessions. They outlast a restart, and an abandoned one leaves the bounded cache in minutes. */
export class Sessions {
  readonly changed = new Emitter<SessionChange>();
  private readonly cache = new LRUCache<string, Session>({
    max: CACHED_SESSIONS,
    ttl: CACHE_LIFETIME_MS,
    updateAgeOnGet: true,
  });
  private readonly states: ExpiringValues<SessionState>;
  private readonly changes: Topic<SessionChange & { id: string }>;
  private readonly updates = new Queue();

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
  ) {
    this.states = new ExpiringValues(database, "session", STATE_LIFETIME_MS);
    bus.afterGap(() => this.cache.clear());
    this.changes = bus.topic("session");
    this.changes.on(({ id, name, state }) => {
      const session = this.cache.peek(id);
      if (session) session.state = state;
      this.changed.emit({ name, state });
    });
  }

  /** Gives the new session's id. */
  create(keyId: string, revision: string, capabilities: ClientCapabilities): string {
    const terms: Terms = { name: randomUUID(), revision, capabilities };
    const id = this.database.vault.seal(`session of key ${keyId}`, terms);
    this.cache.set(id, { ...terms, id, keyId, state: {} });
    return id;
  }

  forgetIdle(): void {
    this.cache.purgeStale();
  }

  /** The session, if it is at hand and good. Otherwise `load` has the answer. */
  cached(id: string, keyId: string): Session | undefined {
    const session = this.cache.get(id);
    return session?.keyId === keyId && !session.state.hasEnded ? session : undefined;
  }

  async load(id: string, keyId: string): Promise<Session> {
    const terms = this.database.vault.open<Terms>(`session of key ${keyId}`, id);
    const state = terms && ((await this.states.get(terms.name)) ?? {});
    if (!terms || !state || state.hasEnded)
      throw new Fault(404, "The session is unknown or has ended. Initialize a new one.");
    const session = this.cached(id, keyId) ?? { ...terms, id, keyId, state };
    this.cache.set(id, session);
    return session;
  }

  update({ id, name }: Session, change: (state: SessionState) => SessionState): Promise<void> {
    // A client may send two changes at once, to two replicas.
    return this.updates.run(() =>
      this.database.exclusively(async () => {
        const state = change((await this.states.get(name)) ?? {});
        await this.states.set(name, state);
        this.changes.publish({ id, name, state });
        await this.bus.flushed();
      }),
    );
  }
}
