import { readFileSync } from "node:fs";
import { parse } from "yaml";

export interface LabelledRequest {
  query: string;
  /** Prefixed names; any one of them is a right answer. */
  tools: string[];
}

export function readRequests(set: string): LabelledRequest[] {
  const labels: Record<string, string[]> = parse(readFileSync(new URL(`${set}.yaml`, import.meta.url), "utf8"));
  return Object.entries(labels).flatMap(([tools, queries]) =>
    queries.map((query) => ({ query, tools: tools.split(" ") })),
  );
}
