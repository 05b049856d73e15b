import { type Api, createApi } from "../api/api.ts";
import type { FrontDoor } from "../api/front-door.ts";
import type { Hub } from "../hub/hub.ts";
import { newSecret } from "../hub/keys.ts";
import { ADMIN_TOKEN_FILE, DataFolder } from "../store/data-folder.ts";
import type { Feature, Foundation } from "./foundation.ts";

export async function assembleApi(
  { config, logger }: Foundation,
  _hub: Hub,
  { admit, checkReady }: FrontDoor,
  features: Feature[],
): Promise<Api> {
  const folder = new DataFolder(config.dataDir);
  const adminToken =
    config.adminToken ?? folder.read(ADMIN_TOKEN_FILE) ?? folder.write(ADMIN_TOKEN_FILE, newSecret("tya"));
  const api = createApi({
    routes: features.flatMap(({ routes }) => routes ?? []),
    adminToken,
    admit,
    checkReady,
    logger,
  });
  for (const { mount } of features) mount?.(api);
  return api;
}
