import type { Hub } from "../hub/hub.ts";
import type { Route } from "./route.ts";

export function importRoutes(_hub: Hub, _publicUrl: () => string): Route[] {
  return [];
}
