import type { Hub } from "../hub/hub.ts";
import type { Feature, Foundation } from "./foundation.ts";

export async function assembleChat(_foundation: Foundation, _hub: Hub): Promise<Feature> {
  return {};
}
