import { Emitter } from "../../domain/emitter.ts";
import { Fault } from "../../domain/errors.ts";
import { within } from "../../domain/within.ts";
import type { Topic } from "../../store/bus.ts";
import type { Database } from "../../store/database.ts";
import type { Replica } from "../../store/postgres/replica.ts";
import type { Coordination } from "../writes.ts";

/** How long a replica serves without the database. It bounds the life of a key that was revoked elsewhere. */
const GRACE_MS = 15_000;
/** A replica that is slower than this to take a change does not hold up the answer to it. */
const SPREAD_MS = 1000;

/** Keeps what a replica holds in memory equal to the database, and knows when it can no longer be sure of that. */
export class Freshness implements Coordination {
  readonly fellBehind = new Emitter();
  /** The grace has run out. Whatever is still open for a client has to end. */
  readonly lapsed = new Emitter<Fault>();
  private knownChanges: number | undefined;
  private grace: NodeJS.Timeout | undefined;
  private refusal: Fault | undefined;
  private readonly progress: Topic<{ replicaId: string; changes: number }>;
  private readonly progressOf = new Map<string, number>();
  private readonly progressed = new Emitter();
  private spreading = Promise.resolve();

  constructor(
    private readonly replica: Replica,
    private readonly database: Database,
  ) {
    this.progress = replica.bus.topic("caught up");
    this.progress.on(({ replicaId, changes }) => {
      this.progressOf.set(replicaId, changes);
      this.progressed.emit();
    });
    replica.membership.polled.on(({ askedAt }) => {
      if (replica.membership.state.changes === this.knownChanges) this.confirm(askedAt);
      else this.fellBehind.emit();
    });
  }

  takeTurn<Result>(task: () => Promise<Result>, reload: () => Promise<void>): Promise<Result> {
    return this.database.change(async () => {
      await this.catchUp(reload);
      const result = await task();
      // The change is saved, so it has succeeded even if the database goes away now.
      const changes = await this.replica.changeCount().catch(() => this.knownChanges);
      if (changes !== undefined && changes !== this.knownChanges) {
        this.reach(changes);
        this.spreading = this.untilAllReach(changes);
      }
      return result;
    });
  }

  spread(): Promise<void> {
    return this.spreading;
  }

  /** Throws a 503 once the grace has run out. */
  check(): void {
    if (this.refusal) throw this.refusal;
  }

  /** The count is read first, so a change that lands during the reload causes another. */
  async catchUp(reload: () => Promise<void>): Promise<void> {
    const askedAt = Date.now();
    const changes = await this.replica.changeCount();
    if (changes !== this.knownChanges) {
      await reload();
      this.reach(changes);
    }
    this.confirm(askedAt);
  }

  /** Memory was equal to the database at this time. */
  private confirm(time: number): void {
    this.refusal = undefined;
    clearTimeout(this.grace);
    this.grace = setTimeout(() => this.lapse(), time + GRACE_MS - Date.now()).unref();
  }

  private lapse(): void {
    this.refusal = new Fault(
      503,
      `This replica has not reached PostgreSQL for over ${GRACE_MS / 1000} s, so it refuses requests until it does.`,
    );
    this.lapsed.emit(this.refusal);
  }

  private reach(changes: number): void {
    this.knownChanges = changes;
    this.progress.publish({ replicaId: this.replica.id, changes });
  }

  private async untilAllReach(changes: number): Promise<void> {
    const haveAll = (): boolean =>
      this.replica.membership.state.members.every((id) => (this.progressOf.get(id) ?? 0) >= changes);
    if (haveAll()) return;
    let stopListening = (): void => {};
    const reached = new Promise<void>((resolve) => {
      stopListening = this.progressed.on(() => haveAll() && resolve());
    });
    await within(SPREAD_MS, reached);
    stopListening();
  }
}
