import type { Kysely } from "kysely";

export type Row = Record<string, unknown>;

/** Gives a table's rows, a page at a time. */
type ReadTable = (table: string) => AsyncIterable<Row[]>;

/** All that differs between databases. Queries are written once, on `db`. */
export interface Engine {
  readonly name: "sqlite" | "postgresql";
  readonly db: Kysely<unknown>;
  /** The mend, if the storage is to blame for this error. */
  adviceFor(error: unknown): string | undefined;
  /** In the order of their making, so each comes after those that it refers to. */
  tableNames(): Promise<string[]>;
  /** Called once the database is known to be one that this release and this key may change. */
  prepareForWriting?(): Promise<void>;
  /** Runs `task` while no other replica runs one. */
  exclusively<Result>(task: () => Promise<Result>): Promise<Result>;
  /** Tells the other replicas, if the transaction commits, that what they hold in memory is out of date. */
  announceChange?(transaction: Kysely<unknown>): Promise<void>;
  /** Reads the database as it was at one moment, without holding up writes. */
  snapshot(read: (readTable: ReadTable) => Promise<void>): Promise<void>;
  /** Clears deleted secrets out of files where the database keeps old pages. */
  eraseLeftovers?(): Promise<void>;
  close(): Promise<void>;
}

export const PAGE_ROWS = 200;

/** Neither database keeps a NUL in text, which an id in a URL or a server's error can bring. */
export function withoutNul(value: unknown): unknown {
  return typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value;
}
