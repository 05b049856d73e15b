import { hostname } from "node:os";
import type { FrontDoor } from "../api/front-door.ts";
import type { Hub } from "../hub/hub.ts";
import { Freshness } from "../hub/replicas/freshness.ts";
import { HealthBoard } from "../hub/replicas/health-board.ts";
import { routeThroughHome } from "../hub/replicas/home.ts";
import { IncomingCalls } from "../hub/replicas/incoming-calls.ts";
import { OutgoingCalls } from "../hub/replicas/outgoing-calls.ts";
import type { Peers, Refresh } from "../hub/replicas/peers.ts";
import type { Replica } from "../store/postgres/replica.ts";
import type { Foundation } from "./foundation.ts";

/** Makes the hub one of several. It has caught up with the others by the time that this resolves. */
export async function assembleReplica(
  { config, database, defer }: Foundation,
  hub: Hub,
  door: FrontDoor,
  replica: Replica,
): Promise<Peers> {
  const freshness = new Freshness(replica, database, hub.writes);
  hub.writes.coordination = freshness;
  door.checkFresh = () => freshness.check();
  const outgoing = new OutgoingCalls(replica);
  const incoming = new IncomingCalls(replica);
  routeThroughHome(replica, hub.servers, outgoing, incoming);
  const board = new HealthBoard(replica, `${hostname()}:${config.port}`, hub.servers, hub.writes);
  replica.notices.receive("refresh", (notice) => {
    const { serverId, force } = notice as Refresh;
    void hub.servers.find(serverId)?.supervisor.refresh(force);
  });

  defer(() => replica.close());
  await replica.join();
  await hub.writes.settled();
  return {
    replica,
    outgoing,
    incoming,
    board,
    refreshElsewhere: (refresh) => replica.notices.send("refresh", refresh),
  };
}
