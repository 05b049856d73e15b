import type { UseQueryResult } from "@tanstack/react-query";
import { useActivityText } from "./text.ts";

/** Gives the name for an id. A log outlives the agents and servers that it mentions. */
export function useNames({ data }: UseQueryResult<{ id: string; name: string }[]>): (id: string) => string {
  const text = useActivityText();
  return (id) => (data ? (data.find((thing) => thing.id === id)?.name ?? text.deleted(id)) : "…");
}
