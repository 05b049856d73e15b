import { PRODUCT } from "../domain/product.ts";
import { SystemView } from "../domain/system.ts";
import type { Peers } from "../hub/replicas/peers.ts";
import type { Database } from "../store/database.ts";
import { type Route, route } from "./route.ts";

export function systemRoutes(database: Database, publicUrl: () => string, peers: Peers | undefined): Route[] {
  return [
    route({ method: "get", path: "/system", summary: "Show what the hub runs on", data: SystemView }, async () => ({
      version: PRODUCT.version,
      publicUrl: publicUrl(),
      path: process.env.PATH ?? "",
      database: database.engine.name,
      replicas: (await peers?.board.replicas()) ?? [],
    })),
  ];
}
