import type { SearchableTool } from "./tool-terms.ts";

interface Namesake {
  position: number;
  name: string;
  /** The server's text as a tool prefix would spell it. */
  server: string;
}

const MAX_PREFIX_CHARACTERS = 64;

/** Finds the tools that a query names outright, as `read_file` or `filesystem__read_file`. */
export class NameIndex {
  private readonly namesakes = new Map<string, Namesake[]>();

  add({ name, server }: SearchableTool, position: number): void {
    const key = name.trim().toLowerCase();
    const namesakes = this.namesakes.get(key) ?? [];
    namesakes.push({ position, name, server: asPrefix(server) });
    this.namesakes.set(key, namesakes);
  }

  /** The named tools' positions, each with a fit of 1 or more: the right server counts most, then the right case. */
  matches(query: string): [position: number, fit: number][] {
    const [, prefix = "", name = ""] = /^(.+?)__(.+)$/.exec(query) ?? [];
    // A tool's own name may hold `__` too, so the query is also read whole.
    return [...this.named(name, asPrefix(prefix)), ...this.named(query, "")];
  }

  private named(name: string, prefix: string): [position: number, fit: number][] {
    const namesakes = (name && this.namesakes.get(name.toLowerCase())) || [];
    return namesakes.map((namesake) => {
      const serverFit = namesake.server.startsWith(prefix) ? 2 : 0;
      // `git__` suits both "git" and "git work"; the text of the former is likely the shorter.
      const brevity = prefix ? 0.5 / (1 + namesake.server.length) : 0;
      return [namesake.position, 1 + serverFit + Number(namesake.name === name) + brevity];
    });
  }
}

function asPrefix(server: string): string {
  const words =
    server
      .slice(0, MAX_PREFIX_CHARACTERS)
      .toLowerCase()
      .match(/[a-z\d-]+/g) ?? [];
  return `${words.join("_")}_`;
}
