import { useMemo } from "react";

/** The text that `matcher` looks in. */
export function searchable(...texts: (string | null | undefined)[]): string {
  return texts.join(" ").toLowerCase();
}

/** Tells whether a searchable text has every word of the query. */
export function matcher(query: string): (text: string) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => text.includes(word));
}

/** The tools whose name and description have every word of the query. Only the matching is done per keystroke. */
export function useSearch<Tool extends { name: string; description?: string }>(tools: Tool[], query: string): Tool[] {
  const texts = useMemo(() => tools.map(({ name, description }) => searchable(name, description)), [tools]);
  return useMemo(() => {
    const matches = matcher(query);
    return tools.filter((_, place) => matches(texts[place] ?? ""));
  }, [tools, texts, query]);
}
