import { Emitter } from "../../domain/emitter.ts";
import type { Line } from "./line.ts";
import { CHANGE_CHANNEL } from "./postgres-engine.ts";

const POLL_MS = 1000;
/** A replica that has only lost its connection is back sooner than this, and stays the home. */
const ABSENCE_MS = 2000;

export const REPLICA_NAME_PREFIX = "toolyard replica ";

const POLL = `
  select changes, home, array(
    select substr(application_name, length($1) + 1) from pg_stat_activity
    where datname = current_database() and starts_with(application_name, $1)
  ) as members from cluster`;
const MOVE_HOME = `
  with moved as (update cluster set home = $2 where home is not distinct from $1 returning home)
  select pg_notify('${CHANGE_CHANNEL}', '') from moved`;

export interface ClusterState {
  /** Counts the changes to what replicas hold in memory. */
  changes: number;
  /** The replica that runs the calls of servers that keep state. */
  home: string | null;
  members: string[];
}

/** Keeps up with which replicas are alive and which is the home, and takes that role when it is free. */
export class Membership {
  /** The state has been read anew. `askedAt` is a time at which it was certainly true or older. */
  readonly polled = new Emitter<{ askedAt: number }>();
  state: ClusterState = { changes: -1, home: null, members: [] };
  private homeSeenAt = Number.NEGATIVE_INFINITY;
  isLeaving = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly line: Line,
    readonly replicaId: string,
  ) {}

  async join(): Promise<void> {
    const pollSoon = (): void => void this.poll().catch(() => {});
    this.line.listen(CHANGE_CHANNEL);
    this.line.notified.on(({ channel }) => channel === CHANGE_CHANNEL && pollSoon());
    this.line.restored.on(() => {
      // After a restart of the database, the home needs a moment to come back too.
      this.homeSeenAt = Date.now();
      pollSoon();
    });
    this.timer = setInterval(pollSoon, POLL_MS);
    await this.poll();
  }

  async poll(): Promise<void> {
    const askedAt = Date.now();
    const [state = this.state] = await this.line.query<ClusterState>(POLL, [REPLICA_NAME_PREFIX]);
    if (state.home !== null && state.members.includes(state.home)) this.homeSeenAt = askedAt;
    this.state = state;
    this.polled.emit({ askedAt });
    const isFree = state.home === null || askedAt - this.homeSeenAt > ABSENCE_MS;
    if (isFree && !this.isLeaving) await this.line.query(MOVE_HOME, [state.home, this.replicaId]);
  }

  /** Gives up being the home, for good. */
  async beginLeaving(): Promise<void> {
    this.isLeaving = true;
    await this.line.query(MOVE_HOME, [this.replicaId, null]).catch(() => {});
  }

  close(): void {
    clearInterval(this.timer);
  }
}
