import { Access } from "../api/access.ts";
import { sessionRoutes, tokenRoutes } from "../api/access-routes.ts";
import { type Api, createApi } from "../api/api.ts";
import { ChangeLog } from "../api/change-log.ts";
import { EventRoutes } from "../api/event-routes.ts";
import type { FrontDoor } from "../api/front-door.ts";
import { mountMetrics } from "../api/metrics-endpoint.ts";
import { approvalRoutes, callRoutes, toolChangeRoutes } from "../api/oversight-routes.ts";
import type { Hub } from "../hub/hub.ts";
import { newSecret } from "../hub/keys.ts";
import { Tokens } from "../hub/tokens.ts";
import { AdminChangeRows } from "../store/admin-change-rows.ts";
import { ADMIN_TOKEN_FILE, DataFolder } from "../store/data-folder.ts";
import { TokenRows } from "../store/token-rows.ts";
import type { Feature, Foundation } from "./foundation.ts";

export async function assembleApi(
  { config, database, logger, publicUrl, defer }: Foundation,
  hub: Hub,
  { admit, checkReady }: FrontDoor,
  features: Feature[],
): Promise<Api> {
  const folder = new DataFolder(config.dataDir);
  const adminToken =
    config.adminToken ?? folder.read(ADMIN_TOKEN_FILE) ?? folder.write(ADMIN_TOKEN_FILE, newSecret("tya"));
  const tokens = new Tokens(adminToken, new TokenRows(database), hub.writes);
  await tokens.load();
  const access = new Access(tokens, database, publicUrl);
  const changeLog = new ChangeLog(new AdminChangeRows(database), logger);
  const events = new EventRoutes(hub, tokens);
  defer(() => events.close());

  const api = createApi({
    routes: [
      ...features.flatMap(({ routes }) => routes ?? []),
      ...callRoutes(hub),
      ...approvalRoutes(hub),
      ...toolChangeRoutes(hub),
      ...events.routes,
      ...tokenRoutes(tokens, changeLog),
      ...sessionRoutes(access),
    ],
    access,
    changeLog,
    admit,
    checkReady,
    logger,
  });
  mountMetrics(api, hub, access);
  for (const { mount } of features) mount?.(api);
  return api;
}
