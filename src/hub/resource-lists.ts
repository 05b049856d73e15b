import { isDeepStrictEqual } from "node:util";
import { Emitter } from "../domain/emitter.ts";
import { within } from "../domain/within.ts";
import type { Catalog } from "../protocol/catalog.ts";
import { byName } from "../protocol/named-definitions.ts";
import type { RawJson } from "../protocol/raw-json.ts";
import type { Connection } from "../upstream/connection.ts";
import type { Lane } from "../upstream/lane.ts";
import type { Home } from "./replicas/home.ts";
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
  /** What the home last said of the servers that run there, by agent or, for a shared server, under "". */
  private fromHome = new WeakMap<ServerTable, Map<string, Resources>>();

  constructor(private readonly home: Home | undefined) {
    home?.ownListChanges.on((agentId) => this.changed.emit(agentId));
    home?.moved.on(() => {
      this.fromHome = new WeakMap();
    });
  }

  of(table: ServerTable, agentId: string): Resources {
    if (this.home?.runsElsewhere(table.settings))
      return this.fromHome.get(table)?.get(ownerOf(table, agentId)) ?? table.entries.resources;
    const connection = this.ownLane(table, agentId)?.link.current;
    return (connection && this.own.get(connection)) ?? table.entries.resources;
  }

  /** Reads the list anew, unless the server would have announced a change to it. */
  async freshen(table: ServerTable, agentId: string): Promise<void> {
    if (this.home?.runsElsewhere(table.settings)) await this.askHome(table, agentId, false);
    else if (this.ownLane(table, agentId)) await this.reread(table, agentId);
    else await table.source.supervisor?.freshenResources();
  }

  /** A server that is offline, slow or failing keeps the list that it had. */
  async reread(table: ServerTable, agentId: string): Promise<void> {
    if (this.home?.runsElsewhere(table.settings)) return this.askHome(table, agentId, true);
    const connection = (this.ownLane(table, agentId) ?? table.source.supervisor?.lanes.main)?.link.current;
    if (connection) await within(REREAD_MS, connection.catalog.reread("resources")).catch(() => {});
  }

  private async askHome(table: ServerTable, agentId: string, mustReread: boolean): Promise<void> {
    const { serverId } = table.source;
    if (!this.home || serverId === null) return;
    const resources = await within(2 * REREAD_MS, this.home.resources(serverId, agentId, mustReread)).catch(() => {});
    if (!resources) return;
    const byOwner = this.fromHome.get(table) ?? new Map();
    this.fromHome.set(table, byOwner.set(ownerOf(table, agentId), resourcesIn(resources)));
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
        known = resourcesIn(catalog.lists.resources);
        this.own.set(connection, known);
        if (isDeepStrictEqual(before, definitionsOf(known))) return;
        if (this.home) this.home.ownListChanges.publish(agentId);
        else this.changed.emit(agentId);
      };
      connection.catalog.changed.on(take);
      connection.catalog.load(undefined, connection.settings.connectTimeoutSeconds * 1000).then(take, () => {});
    };
    lane.subscriptions.attached.on(follow);
    if (lane.link.current) follow(lane.link.current);
    return lane;
  }
}

function ownerOf({ settings }: ServerTable, agentId: string): string {
  return settings.isolation === "per-agent" ? agentId : "";
}

function resourcesIn(definitions: readonly RawJson[]): Resources {
  return new Map([...byName("resources", definitions)].map(([name, definition]) => [name, { name, definition }]));
}

function definitionsOf(resources: Resources): Set<string> {
  return new Set([...resources.values()].map(({ definition }) => definition));
}
