import { isDeepStrictEqual } from "node:util";
import { Emitter } from "../domain/emitter.ts";
import type { Catalog } from "../protocol/catalog.ts";
import { identify } from "../protocol/definitions.ts";
import type { Connection } from "../upstream/connection.ts";
import type { Lane } from "../upstream/lane.ts";
import { within } from "../upstream/within.ts";
import type { Listed } from "./section.ts";
import type { ServerTable } from "./server-table.ts";

const REREAD_MS = 2000;

/** By URI. */
type Resources = ReadonlyMap<string, Listed>;

/**
 * The resources that a server has for an agent. A `per-agent` server's are those of the agent's own connection, where
 * its calls make them. Until it has one they are the server's common list, which is what a new connection would have.
 */
export class ResourceLists {
  /** Gives the agent whose own list has changed. */
  readonly changed = new Emitter<string>();
  private readonly watched = new WeakSet<Lane>();
  private readonly own = new WeakMap<Connection, Resources>();

  of(table: ServerTable, agentId: string): Resources {
    const connection = this.ownLane(table, agentId)?.link.current;
    return (connection && this.own.get(connection)) ?? table.entries.resources;
  }

  /** Reads the list anew, unless the server would have announced a change to it. */
  async freshen(table: ServerTable, agentId: string): Promise<void> {
    if (this.ownLane(table, agentId)) await this.reread(table, agentId);
    else await table.source.supervisor?.freshenResources();
  }

  /** A server that is offline, slow or failing keeps the list that it had. */
  async reread(table: ServerTable, agentId: string): Promise<void> {
    const connection = (this.ownLane(table, agentId) ?? table.source.supervisor?.lanes.main)?.link.current;
    if (connection) await within(REREAD_MS, connection.catalog.reread("resources")).catch(() => {});
  }

  /** Its lists are followed from the first time that anyone asks. */
  private ownLane(table: ServerTable, agentId: string): Lane | undefined {
    const lane = table.settings.isolation === "per-agent" ? table.source.supervisor?.lanes.laneFor(agentId) : undefined;
    if (!lane || lane === table.source.supervisor?.lanes.main) return undefined;
    if (this.watched.has(lane)) return lane;
    this.watched.add(lane);
    let known: Resources = table.entries.resources;
    const follow = (connection: Connection): void => {
      const take = (catalog: Catalog): void => {
        const before = definitionsOf(known);
        known = resourcesIn(catalog);
        this.own.set(connection, known);
        if (!isDeepStrictEqual(before, definitionsOf(known))) this.changed.emit(agentId);
      };
      connection.catalog.changed.on(take);
      connection.catalog.load(undefined, connection.settings.connectTimeoutSeconds * 1000).then(take, () => {});
    };
    lane.subscriptions.attached.on(follow);
    if (lane.link.current) follow(lane.link.current);
    return lane;
  }
}

function resourcesIn({ lists }: Catalog): Resources {
  const resources = new Map<string, Listed>();
  for (const definition of lists.resources) {
    try {
      const name = identify("resources", definition);
      resources.set(name, { name, definition });
    } catch {
      // Clients would refuse the whole list for it.
    }
  }
  return resources;
}

function definitionsOf(resources: Resources): Set<string> {
  return new Set([...resources.values()].map(({ definition }) => definition));
}
