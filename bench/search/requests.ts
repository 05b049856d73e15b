import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { parse } from "yaml";

export interface LabelledRequest {
  query: string;
  /** Prefixed names; any one of them is a right answer. */
  tools: string[];
}

const SEED = "toolyard";

export function readRequests(file: string): LabelledRequest[] {
  const labels: Record<string, string[]> = parse(readFileSync(new URL(file, import.meta.url), "utf8"));
  return Object.entries(labels).flatMap(([tools, queries]) =>
    queries.map((query) => ({ query, tools: tools.split(" ") })),
  );
}

/** A request's half depends on its text alone, so adding requests moves none across. */
export function isHeldOut({ query }: LabelledRequest): boolean {
  return createHash("sha256").update(SEED).update(query).digest().readUInt8() % 2 === 1;
}
