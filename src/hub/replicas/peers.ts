import type { Replica } from "../../store/postgres/replica.ts";
import type { HealthBoard } from "./health-board.ts";
import type { IncomingCalls } from "./incoming-calls.ts";
import type { OutgoingCalls } from "./outgoing-calls.ts";

export interface Refresh {
  serverId: string;
  force: boolean;
}

/** A hub's ties to the other replicas. One on SQLite has none. */
export interface Peers {
  readonly replica: Replica;
  readonly outgoing: OutgoingCalls;
  readonly incoming: IncomingCalls;
  readonly board: HealthBoard;
  refreshElsewhere(refresh: Refresh): void;
}
