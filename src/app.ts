import { agentRoutes } from "./api/agent-routes.ts";
import { createApi } from "./api/api.ts";
import { type Address, FrontDoor } from "./api/front-door.ts";
import { serverRoutes } from "./api/server-routes.ts";
import { toolRoutes } from "./api/tool-routes.ts";
import { StartupError } from "./domain/errors.ts";
import type { Logger } from "./domain/logger.ts";
import { Endpoint } from "./gateway/endpoint.ts";
import { Agents } from "./hub/agents.ts";
import { Bindings } from "./hub/bindings.ts";
import { CallPath } from "./hub/call-path.ts";
import type { Hub } from "./hub/hub.ts";
import { Keys, newSecret } from "./hub/keys.ts";
import { ListChanges } from "./hub/list-changes.ts";
import { Offers } from "./hub/offers.ts";
import { PromptsAndResources } from "./hub/prompts-and-resources.ts";
import { Registry } from "./hub/registry.ts";
import { RequestStates } from "./hub/request-states.ts";
import { Rounds } from "./hub/rounds.ts";
import { seed } from "./hub/seed.ts";
import { Servers } from "./hub/servers.ts";
import { Writes } from "./hub/writes.ts";
import { AgentRows } from "./store/agent-rows.ts";
import { LocalBus } from "./store/bus.ts";
import { ADMIN_TOKEN_FILE, DataFolder, SECRET_KEY_FILE } from "./store/data-folder.ts";
import { Database } from "./store/database.ts";
import { KeyRows } from "./store/key-rows.ts";
import { ServerRows } from "./store/server-rows.ts";
import { openSqlite } from "./store/sqlite.ts";
import { Upstreams } from "./upstream/upstreams.ts";
import { within } from "./upstream/within.ts";

const DRAIN_MS = 10_000;

export interface Config extends Address {
  dataDir: string;
  adminToken: string | undefined;
  secretKey: string | undefined;
}

export interface App {
  url: string;
  /** Lets calls in flight finish, then ends every process, socket and timer. */
  close(): Promise<void>;
}

/** Registers how to close what has just been built. Things close in the reverse order of their making. */
type Defer = (close: () => unknown) => void;

/** The one place that builds and closes long-lived objects. If it throws, it has left nothing open. */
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

async function assemble(config: Config, logger: Logger, defer: Defer): Promise<string> {
  const folder = new DataFolder(config.dataDir);
  const database = await openDatabase(config, folder);
  defer(() => database.close());
  const adminToken =
    config.adminToken ?? folder.read(ADMIN_TOKEN_FILE) ?? folder.write(ADMIN_TOKEN_FILE, newSecret("tya"));
  const bus = new LocalBus();

  const hub = await assembleHub(config, database, logger, defer);
  await seed(hub, database);

  const door = await FrontDoor.open(config);
  defer(() => door.close());
  const endpoint = new Endpoint(hub, database, bus, logger);
  defer(() => endpoint.close());
  const routes = [...serverRoutes(hub), ...agentRoutes(hub), ...toolRoutes(hub)];
  door.serve(endpoint, createApi({ routes, adminToken, admit: door.admit, checkReady: door.checkReady, logger }));
  defer(() => {
    door.beginDraining();
    return within(DRAIN_MS, hub.calls.drain());
  });

  void hub.servers.startAll();
  return door.url;
}

function openDatabase(config: Config, folder: DataFolder): Promise<Database> {
  folder.create();
  return Database.open(openSqlite(folder.path), (isNew) => {
    const known = config.secretKey ?? folder.read(SECRET_KEY_FILE);
    if (known || isNew) return known ?? folder.write(SECRET_KEY_FILE, newSecret("tys"));
    throw new StartupError(
      `The secret key is missing. Set TOOLYARD_SECRET_KEY to the key that this database was made with, or put back ${folder.pathOf(SECRET_KEY_FILE)}. Nothing was changed.`,
    );
  });
}

async function assembleHub(config: Config, database: Database, logger: Logger, defer: Defer): Promise<Hub> {
  const [serverRows, agentRows, keyRows] = [new ServerRows(database), new AgentRows(database), new KeyRows(database)];
  const writes = new Writes(logger);
  defer(() => writes.settled());
  const upstreams = new Upstreams(config.dataDir, process.env);
  defer(() => upstreams.close());

  const registry = new Registry(await serverRows.bareNames(), await serverRows.deletedPrefixes());
  const servers = new Servers(await serverRows.all(), serverRows, registry, upstreams, writes);
  defer(() => servers.close());
  const bindings = new Bindings(registry);
  const agents = new Agents(await agentRows.all(), agentRows, bindings, writes);
  agents.changed.on((agentId) => agents.find(agentId)?.settings.enabled || void servers.dropAgent(agentId));
  const keys = new Keys(await keyRows.all(), keyRows, agents, writes);
  defer(() => keys.close());

  const offers = new Offers(registry);
  const requestStates = new RequestStates(database.vault);
  const calls = new CallPath(agents, offers, new Rounds(requestStates));
  const promptsAndResources = new PromptsAndResources(agents, offers, calls);
  const listChanges = new ListChanges(agents, offers, registry);
  return {
    servers,
    agents,
    keys,
    bindings,
    registry,
    offers,
    calls,
    promptsAndResources,
    listChanges,
    requestStates,
    writes,
  };
}
