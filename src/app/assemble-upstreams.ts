import type { Hub } from "../hub/hub.ts";
import { Upstreams } from "../upstream/upstreams.ts";
import type { Feature, Foundation } from "./foundation.ts";

export async function assembleUpstreams({
  config,
  defer,
}: Foundation): Promise<{ upstreams: Upstreams; signInFeature(hub: Hub): Feature }> {
  const upstreams = new Upstreams(config.dataDir, process.env);
  defer(() => upstreams.close());
  return { upstreams, signInFeature: () => ({}) };
}
