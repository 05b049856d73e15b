import { hostname } from "node:os";
import type { Logger } from "../domain/logger.ts";
import { Peers } from "../hub/replicas/peers.ts";
import type { Database } from "../store/database.ts";
import { Replica } from "../store/postgres/replica.ts";

/** Only a hub on PostgreSQL loads this file, and the driver with it. */
export async function assemblePeers(database: Database, url: string, port: number, logger: Logger): Promise<Peers> {
  return new Peers(await Replica.connect(database, url, logger), database, `${hostname()}:${port}`);
}
