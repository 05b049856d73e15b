import type { Caller } from "../../protocol/call.ts";
import { decode, encodeFields, type Fields, writeArray } from "../../protocol/raw-json.ts";
import type { Hub } from "../hub.ts";
import type { Server } from "../server.ts";
import { type Errand, type Feed, followHere, HomeService } from "./errands.ts";
import { mayKeepState } from "./home.ts";
import type { Peers } from "./peers.ts";

/** What a replica does for the others whenever it is the home, and when it gains or loses that role. */
export function takeHomeDuties({ replica, incoming, home }: Peers, hub: Hub): void {
  const served = (serverId: string): Server | undefined => (replica.isHome ? hub.servers.find(serverId) : undefined);
  incoming.services.set(HomeService.call, (serverId) => {
    const server = served(serverId);
    return server && ((call, caller) => server.sendHere(call, caller));
  });
  incoming.services.set(HomeService.errand, (serverId) => {
    const server = served(serverId);
    return server && (({ params }, caller) => runErrand(hub, server, decode(params.get("errand")) as Errand, caller));
  });

  // The stream that waits to hear of an agent's own resources may be on any replica.
  hub.servers.ownConnectionUsed.on(({ serverId, agentId }) => {
    const table = hub.registry.table(serverId);
    if (table?.catalog?.introduction.capabilities.resources) hub.resourceLists.of(table, agentId);
  });

  let wasHome = false;
  home.moved.on(() => {
    for (const server of hub.servers.all.filter(({ settings }) => mayKeepState(settings))) {
      if (replica.isHome) server.publishOwnCatalog();
      // What its process remembers is out of date from now on, and must not come back with the role.
      else if (wasHome && !replica.membership.isLeaving) void server.supervisor.refresh(false);
    }
    wasHome = replica.isHome;
  });
}

async function runErrand(hub: Hub, server: Server, errand: Errand, caller: Caller): Promise<Fields> {
  if (errand.kind === "recent log") return encodeFields({ entries: server.supervisor.log.recent() });
  if (errand.kind !== "resources") return serveFeed(server, errand, caller);
  const { registry, resourceLists } = hub;
  const before = registry.table(server.serverId);
  if (before) await resourceLists[errand.mustReread ? "reread" : "freshen"](before, errand.agentId);
  const table = registry.table(server.serverId);
  const resources = table ? [...resourceLists.of(table, errand.agentId).values()] : [];
  return new Map([["resources", writeArray(resources.map(({ definition }) => definition))]]);
}

async function serveFeed(
  { supervisor }: Server,
  feed: Feed,
  { cancelled, onProgress, onLog }: Caller,
): Promise<Fields> {
  const { agreed, end } = followHere(supervisor, feed, (item) => onProgress?.(item));
  await new Promise<void>((resolve, reject) => {
    cancelled.on(resolve);
    agreed.then(() => onLog?.(new Map()), reject);
  }).finally(end);
  return new Map();
}
