import { Emitter } from "../../domain/emitter.ts";
import type { Line } from "./line.ts";
import { CHANGE_CHANNEL } from "./postgres-engine.ts";

const POLL_MS = 1000;
/** A replica that has only lost its connection is back sooner than this, and stays the home. */
const ABSENCE_MS = 2000;

export const REPLICA_NAME_PREFIX = "toolyard replica ";

const POLL = `
  select changes, home, is_home_leaving = 1 as "isHomeLeaving", array(
    select substr(application_name, length($1) + 1) from pg_stat_activity
    where datname = current_database() and starts_with(application_name, $1)
  ) as members from cluster`;
const MOVE_HOME = `
  with moved as (update cluster set home = $2, is_home_leaving = $3 where home is not distinct from $1 returning home)
  select pg_notify('${CHANGE_CHANNEL}', '') from moved`;

interface ClusterState {
  /** Counts the changes to what replicas hold in memory. */
  changes: number;
  /** The replica that runs the calls of servers that keep state. */
  home: string | null;
  /** The home is stopping. It keeps the role until another takes it, so that calls always have somewhere to run. */
  isHomeLeaving: boolean;
  members: string[];
}

/** Keeps up with which replicas are alive and which is the home, and takes that role when it is free. */
export class Membership {
  /** The state has been read anew. `askedAt` is a time at which it was certainly true or older. */
  readonly polled = new Emitter<{ askedAt: number }>();
  state: ClusterState = { changes: -1, home: null, isHomeLeaving: false, members: [] };
  isLeaving = false;
  private homeSeenAt = Number.NEGATIVE_INFINITY;
  private mayBeReplaced = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly line: Line,
    readonly replicaId: string,
  ) {}

  /** A home that is cut off stands down, since the others will choose a new one without telling it. */
  get isHome(): boolean {
    return this.state.home === this.replicaId && !this.mayBeReplaced;
  }

  async join(): Promise<void> {
    const pollSoon = (): void => void this.poll().catch(() => {});
    this.line.listen(CHANGE_CHANNEL);
    this.line.notified.on(({ channel }) => channel === CHANGE_CHANNEL && pollSoon());
    this.line.restored.on(() => {
      // After a restart of the database, the home needs a moment to come back too.
      this.homeSeenAt = Date.now();
      pollSoon();
    });
    this.line.cutOff.on(() => {
      this.mayBeReplaced = this.state.members.length > 1;
    });
    this.timer = setInterval(pollSoon, POLL_MS);
    await this.poll();
  }

  async poll(): Promise<void> {
    const askedAt = Date.now();
    const [state = this.state] = await this.line.query<ClusterState>(POLL, [REPLICA_NAME_PREFIX]);
    if (state.home !== null && state.members.includes(state.home)) this.homeSeenAt = askedAt;
    this.state = state;
    this.mayBeReplaced = false;
    this.polled.emit({ askedAt });
    if (this.shouldClaimHome(askedAt))
      await this.line.query(MOVE_HOME, [state.home, this.replicaId, Number(this.isLeaving)]);
  }

  /** Offers the home to the others, for good. */
  async beginLeaving(): Promise<void> {
    this.isLeaving = true;
    await this.poll().catch(() => {});
  }

  close(): void {
    clearInterval(this.timer);
  }

  private shouldClaimHome(askedAt: number): boolean {
    const { home, isHomeLeaving } = this.state;
    if (home === this.replicaId) return this.isLeaving !== isHomeLeaving;
    return home === null || askedAt - this.homeSeenAt > ABSENCE_MS || (isHomeLeaving && !this.isLeaving);
  }
}
