import type { PageQuery } from "../domain/paging.ts";

const BEYOND_ALL = 2 ** 31 - 1;
const ROWS_PER_STATEMENT = 1000;

/** PostgreSQL refuses to compare a position with a number that does not fit its 32 bits. */
export function positionOf(cursor: string | null | undefined): number {
  return Math.min(Number(cursor ?? BEYOND_ALL), BEYOND_ALL);
}

/** One page of a log whose rows have rising positions. `read` gives up to `count` rows below `position`, newest first. */
export async function readPage<Row extends { position: number }>(
  { limit, cursor }: PageQuery,
  read: (position: number, count: number) => Promise<Row[]>,
): Promise<{ rows: Row[]; nextCursor: string | null }> {
  const rows = await read(positionOf(cursor), limit + 1);
  return { rows: rows.slice(0, limit), nextCursor: rows.length > limit ? String(rows[limit - 1]?.position) : null };
}

/** Cuts rows into as many inserts as it takes, since a statement can bind only so many values. */
export function* inStatements<Row>(rows: Row[]): Iterable<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    yield rows.slice(start, start + ROWS_PER_STATEMENT);
  }
}
