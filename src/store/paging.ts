import type { PageQuery } from "../domain/paging.ts";

const BEYOND_ALL = 2 ** 31 - 1;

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
