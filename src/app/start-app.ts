import { acpRoutes } from "../api/acp-routes.ts";
import { agentRoutes } from "../api/agent-routes.ts";
import { mountConsole } from "../api/console-files.ts";
import { dataRoutes } from "../api/data-routes.ts";
import { FrontDoor } from "../api/front-door.ts";
import { importRoutes } from "../api/import-routes.ts";
import type { Route } from "../api/route.ts";
import { serverRoutes } from "../api/server-routes.ts";
import { systemRoutes } from "../api/system-routes.ts";
import { toolRoutes } from "../api/tool-routes.ts";
import type { Logger } from "../domain/logger.ts";
import { Endpoint } from "../gateway/endpoint.ts";
import { HubData } from "../hub/file/hub-data.ts";
import type { Hub } from "../hub/hub.ts";
import type { Peers } from "../hub/replicas/peers.ts";
import { seed } from "../hub/seed.ts";
import { Backups } from "../store/backup.ts";
import { Bus } from "../store/bus.ts";
import { DataFolder, HUB_URL_FILE } from "../store/data-folder.ts";
import type { Database } from "../store/database.ts";
import type { Replica } from "../store/postgres/replica.ts";
import { within } from "../upstream/within.ts";
import { assembleApi } from "./assemble-api.ts";
import { assembleChat } from "./assemble-chat.ts";
import { assembleHub } from "./assemble-hub.ts";
import { assembleUpstreams } from "./assemble-upstreams.ts";
import type { Config, Foundation } from "./foundation.ts";
import { openDatabase } from "./open-database.ts";

const DRAIN_MS = 10_000;

export interface App {
  url: string;
  /** Lets calls in flight finish, then ends every process, socket and timer. */
  close(): Promise<void>;
}

/** This folder is the one place that builds and closes long-lived objects. If it throws, it has left nothing open. */
export async function startApp(config: Config, logger: Logger): Promise<App> {
  const closers: (() => unknown)[] = [];
  const close = async (): Promise<void> => {
    while (closers.length > 0) await closers.pop()?.();
  };
  try {
    return { url: await assemble(config, logger, (closer) => closers.push(closer)), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function assemble(config: Config, logger: Logger, defer: Foundation["defer"]): Promise<string> {
  const database = await openDatabase(config);
  defer(() => database.close());
  await seed(database);
  const door = new FrontDoor(config);
  const replica = await replicaOf(config, database, logger);
  const foundation = { config, database, bus: replica?.bus ?? new Bus(), logger, defer, publicUrl: () => door.url };

  const { upstreams, signInFeature } = await assembleUpstreams(foundation);
  const hub = await assembleHub(foundation, upstreams);
  const features = [signInFeature(hub), await assembleChat(foundation, hub)];
  const peers =
    replica && (await (await import("./assemble-replica.ts")).assembleReplica(foundation, hub, door, replica));

  defer(() => door.close());
  const endpoint = new Endpoint(hub, database, foundation.bus, logger);
  defer(() => endpoint.close());
  const api = await assembleApi(foundation, hub, door, [
    { routes: coreRoutes(foundation, hub, peers) },
    ...features,
    { mount: mountConsole },
  ]);
  await door.listen(endpoint, api);
  defer(async () => {
    door.beginDraining();
    await within(DRAIN_MS, hub.calls.drain());
  });

  new DataFolder(config.dataDir).write(HUB_URL_FILE, door.localUrl);
  void hub.servers.startAll();
  return door.url;
}

async function replicaOf({ databaseUrl }: Config, database: Database, logger: Logger): Promise<Replica | undefined> {
  if (!databaseUrl) return undefined;
  return (await import("../store/postgres/replica.ts")).Replica.create(database, databaseUrl, logger);
}

function coreRoutes({ config, database, publicUrl }: Foundation, hub: Hub, peers: Peers | undefined): Route[] {
  return [
    ...importRoutes(hub, publicUrl),
    ...serverRoutes(hub, peers),
    ...acpRoutes(hub),
    ...agentRoutes(hub),
    ...toolRoutes(hub),
    ...dataRoutes(new HubData(hub, database, new Backups(database, config.dataDir))),
    ...systemRoutes(database, publicUrl, peers),
  ];
}
