import type { RawJson } from "./raw-json.ts";

const EDGE_BYTES = 256;
const FIRST_ID = /^\s*\{\s*(?:"(?:jsonrpc|method)"\s*:\s*"[^"]*"\s*,\s*)*"id"\s*:\s*(0|-?[1-9]\d*|"[\w.:-]*")\s*,/;
const LAST_ID = /[,{]\s*"id"\s*:\s*(0|-?[1-9]\d*|"[\w.:-]*")\s*(?:,\s*"jsonrpc"\s*:\s*"2\.0"\s*)?\}\s*$/;
const RESPONSE_START = /^\s*\{\s*(?:"(?:jsonrpc|id)"[^,]*,\s*)*"(?:result|error)"/;

/** The id of a message that cannot be read whole, if it stands where peers put it: first or last. */
export function edgeId(head: string, tail: string): RawJson | undefined {
  const id = FIRST_ID.exec(head.slice(0, EDGE_BYTES)) ?? LAST_ID.exec(tail.slice(-EDGE_BYTES));
  return id?.[1] as RawJson | undefined;
}

/** Like `edgeId`, for a response to one of the hub's own requests. */
export function idAtEdges(head: string, tail: string): number | undefined {
  const id = RESPONSE_START.test(head.slice(0, EDGE_BYTES)) ? Number(edgeId(head, tail)) : Number.NaN;
  return Number.isNaN(id) ? undefined : id;
}
