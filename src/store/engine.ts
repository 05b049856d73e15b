import type { Kysely } from "kysely";

/** All that differs between databases. Queries are written once, on `db`. */
export interface Engine {
  readonly db: Kysely<unknown>;
  /** Called once the database is known to be one that this release and this key may change. */
  prepareForWriting(): Promise<void>;
  /** Clears deleted secrets out of files where the database keeps old pages. */
  eraseLeftovers(): Promise<void>;
  close(): Promise<void>;
}
