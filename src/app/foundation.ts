import type { Api } from "../api/api.ts";
import type { Address } from "../api/front-door.ts";
import type { Route } from "../api/route.ts";
import type { Logger } from "../domain/logger.ts";
import type { Peers } from "../hub/replicas/peers.ts";
import type { Bus } from "../store/bus.ts";
import type { Database } from "../store/database.ts";

export interface Config extends Address {
  dataDir: string;
  /** PostgreSQL's address. Without it, SQLite in the data folder. */
  databaseUrl: string | undefined;
  adminToken: string | undefined;
  secretKey: string | undefined;
}

/** What every part of the hub is built on. */
export interface Foundation {
  readonly config: Config;
  readonly database: Database;
  readonly bus: Bus;
  readonly logger: Logger;
  /** Undefined on SQLite. */
  readonly peers: Peers | undefined;
  /** With no slash at its end. It is known once the hub listens. */
  publicUrl(): string;
  /** Says how to close what has just been built. Things close in the reverse order of their making. */
  defer(close: () => unknown): void;
}

/** What a part of the hub adds to its HTTP interface. */
export interface Feature {
  /** Under `/api/v1`, behind a token. */
  routes?: Route[];
  /** Adds routes anywhere else, which do their own checks. */
  mount?(api: Api): void;
}
