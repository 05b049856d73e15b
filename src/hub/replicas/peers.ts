import type { Database } from "../../store/database.ts";
import type { Replica } from "../../store/postgres/replica.ts";
import type { Hub } from "../hub.ts";
import { Freshness } from "./freshness.ts";
import { HealthBoard } from "./health-board.ts";
import { Home } from "./home.ts";
import { takeHomeDuties } from "./home-duties.ts";
import { IncomingCalls } from "./incoming-calls.ts";
import { OutgoingCalls } from "./outgoing-calls.ts";

interface Refresh {
  serverId: string;
  force: boolean;
}

/** A hub's ties to the other replicas. One on SQLite has none. */
export class Peers {
  readonly freshness: Freshness;
  readonly outgoing: OutgoingCalls;
  readonly incoming: IncomingCalls;
  readonly home: Home;
  readonly board: HealthBoard;

  constructor(
    readonly replica: Replica,
    database: Database,
    name: string,
  ) {
    this.freshness = new Freshness(replica, database);
    this.outgoing = new OutgoingCalls(replica);
    this.incoming = new IncomingCalls(replica);
    this.home = new Home(replica, this.outgoing);
    this.board = new HealthBoard(replica, name);
  }

  /** Starts to work for the others. The hub has caught up with them by the time that this resolves. */
  async join(hub: Hub): Promise<void> {
    takeHomeDuties(this, hub);
    // An approval that arrived with the database would be checked against what is in memory, however old.
    this.freshness.lapsed.on(({ message }) => hub.approvals.withdrawAll(message));
    this.replica.notices.receive("refresh", (notice) => {
      const { serverId, force } = notice as Refresh;
      void hub.servers.find(serverId)?.supervisor.refresh(force);
    });
    await this.replica.membership.join();
    this.board.keepReporting(hub);
    await hub.writes.settled();
  }

  refreshElsewhere(refresh: Refresh): void {
    this.replica.notices.send("refresh", refresh);
  }
}
