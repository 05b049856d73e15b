import { agentRoutes } from "../api/agent-routes.ts";
import { mountConsole } from "../api/console-files.ts";
import { FrontDoor } from "../api/front-door.ts";
import { importRoutes } from "../api/import-routes.ts";
import { serverRoutes } from "../api/server-routes.ts";
import { toolRoutes } from "../api/tool-routes.ts";
import type { Logger } from "../domain/logger.ts";
import { Endpoint } from "../gateway/endpoint.ts";
import { seed } from "../hub/seed.ts";
import { LocalBus } from "../store/bus.ts";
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
  const door = new FrontDoor(config);
  const foundation = { config, database, bus: new LocalBus(), logger, defer, publicUrl: () => door.url };

  const { upstreams, signInFeature } = await assembleUpstreams(foundation);
  const hub = await assembleHub(foundation, upstreams);
  await seed(hub, database);

  defer(() => door.close());
  const endpoint = new Endpoint(hub, database, foundation.bus, logger);
  defer(() => endpoint.close());
  const api = await assembleApi(foundation, hub, door, [
    {
      routes: [
        ...importRoutes(hub, foundation.publicUrl),
        ...serverRoutes(hub),
        ...agentRoutes(hub),
        ...toolRoutes(hub),
      ],
    },
    signInFeature(hub),
    await assembleChat(foundation, hub),
    { mount: mountConsole },
  ]);
  await door.listen(endpoint, api);
  defer(() => {
    door.beginDraining();
    return within(DRAIN_MS, hub.calls.drain());
  });

  void hub.servers.startAll();
  return door.url;
}
