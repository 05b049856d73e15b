import { Access } from "../api/access.ts";
import { sessionRoutes, tokenRoutes } from "../api/access-routes.ts";
import { acpRoutes } from "../api/acp-routes.ts";
import { agentRoutes } from "../api/agent-routes.ts";
import { type Api, createApi } from "../api/api.ts";
import { ChangeLog } from "../api/change-log.ts";
import { mountConsole } from "../api/console-files.ts";
import { dataRoutes } from "../api/data-routes.ts";
import { EventRoutes } from "../api/event-routes.ts";
import type { FrontDoor } from "../api/front-door.ts";
import { importRoutes } from "../api/import-routes.ts";
import { mountMetrics } from "../api/metrics-endpoint.ts";
import { approvalRoutes, callRoutes, toolChangeRoutes } from "../api/oversight-routes.ts";
import type { Route } from "../api/route.ts";
import { serverRoutes } from "../api/server-routes.ts";
import { systemRoutes } from "../api/system-routes.ts";
import { toolRoutes } from "../api/tool-routes.ts";
import { HubData } from "../hub/file/hub-data.ts";
import type { Hub } from "../hub/hub.ts";
import { newSecret } from "../hub/own-secrets.ts";
import { Tokens } from "../hub/tokens.ts";
import { AdminChangeRows } from "../store/admin-change-rows.ts";
import { Backups } from "../store/backup.ts";
import { ADMIN_TOKEN_FILE, DataFolder } from "../store/data-folder.ts";
import { TokenRows } from "../store/token-rows.ts";
import type { Feature, Foundation } from "./foundation.ts";

export async function assembleApi(
  foundation: Foundation,
  hub: Hub,
  { admit, checkReady }: FrontDoor,
  features: Feature[],
): Promise<{ api: Api; events: EventRoutes }> {
  const { config, database, logger, publicUrl, defer } = foundation;
  const folder = new DataFolder(config.dataDir);
  const adminToken =
    config.adminToken ?? folder.read(ADMIN_TOKEN_FILE) ?? folder.write(ADMIN_TOKEN_FILE, newSecret("tya"));
  const tokens = new Tokens(adminToken, new TokenRows(database), hub.writes);
  await tokens.load();
  const access = new Access(tokens, database, publicUrl);
  const changeLog = new ChangeLog(new AdminChangeRows(database), logger);
  const events = new EventRoutes(hub, tokens);
  defer(() => events.close());

  const routes = [
    ...coreRoutes(foundation, hub),
    ...features.flatMap((feature) => feature.routes ?? []),
    ...callRoutes(hub),
    ...approvalRoutes(hub),
    ...toolChangeRoutes(hub),
    ...events.routes,
    ...tokenRoutes(tokens, changeLog),
    ...sessionRoutes(access),
  ].map((route): Route => ({ ...route, respond: (...request) => database.explaining(route.respond(...request)) }));
  const api = createApi({ routes, access, changeLog, admit, checkReady, logger });
  mountMetrics(api, hub, access);
  for (const { mount } of features) mount?.(api);
  mountConsole(api);
  return { api, events };
}

function coreRoutes({ config, database, publicUrl }: Foundation, hub: Hub): Route[] {
  return [
    ...importRoutes(hub, publicUrl),
    ...serverRoutes(hub),
    ...acpRoutes(hub),
    ...agentRoutes(hub),
    ...toolRoutes(hub),
    ...dataRoutes(new HubData(hub, database, new Backups(database, config.dataDir))),
    ...systemRoutes(database, publicUrl, hub.peers),
  ];
}
