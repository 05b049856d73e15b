import { CALLBACK_PATH, mountCallback, oauthRoutes } from "../api/oauth-routes.ts";
import type { Hub } from "../hub/hub.ts";
import { SignIns } from "../hub/sign-ins.ts";
import { OAuthRows } from "../store/oauth-rows.ts";
import { Keyrings } from "../upstream/oauth/keyrings.ts";
import type { OAuthRecord } from "../upstream/oauth/record.ts";
import { Upstreams } from "../upstream/upstreams.ts";
import type { Feature, Foundation } from "./foundation.ts";

export async function assembleUpstreams({
  config,
  database,
  defer,
}: Foundation): Promise<{ upstreams: Upstreams; keyrings: Keyrings }> {
  const rows = new OAuthRows<OAuthRecord>(database);
  await rows.eraseOfDeletedServers();
  const keyrings = new Keyrings(rows);
  defer(() => keyrings.close());
  const upstreams = new Upstreams(config.dataDir, process.env, keyrings);
  defer(() => upstreams.close());
  return { upstreams, keyrings };
}

/** It has to come before any server connects, since it tells the keyrings whose tokens are whose. */
export function assembleSignIns({ database, bus, publicUrl }: Foundation, hub: Hub, keyrings: Keyrings): Feature {
  const redirectUri = (): string => publicUrl() + CALLBACK_PATH;
  const signIns = new SignIns(hub, { keyrings, database, bus, hubEnv: process.env, redirectUri });
  return { routes: oauthRoutes(signIns), mount: (api) => mountCallback(api, signIns) };
}
