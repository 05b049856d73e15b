import { FrontDoor } from "../api/front-door.ts";
import type { Logger } from "../domain/logger.ts";
import { Endpoint } from "../gateway/endpoint.ts";
import type { Peers } from "../hub/replicas/peers.ts";
import { seed } from "../hub/seed.ts";
import { Bus } from "../store/bus.ts";
import { DataFolder } from "../store/data-folder.ts";
import type { Database } from "../store/database.ts";
import { announceHub } from "../store/running-hub.ts";
import { assembleApi } from "./assemble-api.ts";
import { assembleChat } from "./assemble-chat.ts";
import { assembleHub } from "./assemble-hub.ts";
import { assembleSignIns, assembleUpstreams } from "./assemble-upstreams.ts";
import { drainAlone, drainReplica } from "./drain.ts";
import type { Config, Foundation } from "./foundation.ts";
import { openDatabase } from "./open-database.ts";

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

/** Read downwards, this is the order of building. Read upwards, it is the order of closing. */
async function assemble(config: Config, logger: Logger, defer: Foundation["defer"]): Promise<string> {
  const database = await openDatabase(config);
  defer(() => database.close());
  await seed(database);
  const peers = await peersOf(config, database, logger);
  defer(() => peers?.replica.close());
  const bus = peers?.replica.bus ?? new Bus();
  const door = new FrontDoor(config, () => peers?.freshness.check());
  const foundation = { config, database, bus, logger, peers, defer, publicUrl: () => door.url };

  const { upstreams, keyrings } = await assembleUpstreams(foundation);
  const hub = await assembleHub(foundation, upstreams);
  // No change from another replica may start a server while the servers close.
  defer(() => peers?.replica.close().then(() => hub.writes.settled()));

  // Sockets close after all that uses them, which can so tell its clients why it ends.
  defer(() => door.close());
  const endpoint = new Endpoint(hub, database, bus, logger);
  defer(() => endpoint.close());
  const features = [assembleSignIns(foundation, hub, keyrings), await assembleChat(foundation, hub)];
  const { api, events } = await assembleApi(foundation, hub, door, features);

  await peers?.join(hub);
  await door.listen(endpoint, api);
  const endStreams = (): void => {
    endpoint.endStreams();
    events.close();
  };
  defer(() => (peers ? drainReplica(door, hub, peers, endStreams) : drainAlone(door, hub)));

  defer(announceHub(new DataFolder(config.dataDir), door.localUrl, logger));
  void hub.servers.startAll();
  return door.url;
}

async function peersOf({ databaseUrl, port }: Config, database: Database, logger: Logger): Promise<Peers | undefined> {
  if (!databaseUrl) return undefined;
  return (await import("./assemble-peers.ts")).assemblePeers(database, databaseUrl, port, logger);
}
