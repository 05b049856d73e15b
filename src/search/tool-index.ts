import { setImmediate } from "node:timers/promises";
import { bestScoring } from "./best-scoring.ts";
import { NameIndex } from "./name-index.ts";
import { queryClauses } from "./query-clauses.ts";
import { TermIndex } from "./term-index.ts";
import { type SearchableTool, toolTerms } from "./tool-terms.ts";
import { stemOf } from "./words.ts";

export type { SearchableTool };

const SLICE_MILLISECONDS = 4;
const MAX_QUERY_CHARACTERS = 500;
/** How much a tool gains when its server as a whole is about the query's subject. */
const SERVER_SHARE = 0.5;
/** Above any score that words can earn. */
const NAMED = 1e6;

/** Ranks a fixed set of tools for a query. It never changes once built, so agents can share it. */
export class ToolIndex<Tool extends SearchableTool> {
  private readonly tools: Tool[] = [];
  /** For each tool, its server's position in `serverTerms`. */
  private readonly serverPositions: number[] = [];
  private readonly toolTerms = new TermIndex();
  private readonly serverTerms = new TermIndex();
  private readonly names = new NameIndex();
  /** Spares the build most of its stemming, and is the dictionary for typos. */
  private readonly stemsByWord = new Map<string, string>();

  private constructor() {}

  /** Works in short slices, so that other calls go on meanwhile. */
  static async build<Tool extends SearchableTool>(tools: readonly Tool[]): Promise<ToolIndex<Tool>> {
    const index = new ToolIndex<Tool>();
    let sliceStart = performance.now();
    for (const serverTools of groupedByServer(tools)) {
      const totals = new Map<string, number>();
      for (const tool of serverTools) {
        for (const [term, weight] of index.add(tool)) totals.set(term, (totals.get(term) ?? 0) + weight);
        if (performance.now() - sliceStart < SLICE_MILLISECONDS) continue;
        await setImmediate();
        sliceStart = performance.now();
      }
      for (const [term, total] of totals) totals.set(term, total / (total + 1));
      index.serverTerms.add(totals);
    }
    return index;
  }

  /** The best `limit` of the allowed tools, best first. A tool that has nothing to do with the query is left out. */
  search(query: string, limit: number, isAllowed: (tool: Tool) => boolean): Tool[] {
    const text = query.trim().slice(0, MAX_QUERY_CHARACTERS);
    const clauses = queryClauses(text, {
      hasWord: (word) => this.stemsByWord.has(word),
      hasTerm: (term) => this.toolTerms.has(term),
    });
    const scores = this.toolTerms.score(clauses);
    const serverScores = this.serverTerms.score(clauses);
    this.serverPositions.forEach((server, position) => {
      const score = scores[position];
      if (score) scores[position] = score + SERVER_SHARE * (serverScores[server] ?? 0);
    });
    for (const [position, fit] of this.names.matches(text)) scores[position] = fit * NAMED;
    return bestScoring(this.tools, scores, limit, isAllowed);
  }

  private add(tool: Tool): ReadonlyMap<string, number> {
    const terms = toolTerms(tool, (word) => this.stem(word));
    this.names.add(tool, this.tools.length);
    this.tools.push(tool);
    this.serverPositions.push(this.serverTerms.size);
    this.toolTerms.add(terms);
    return terms;
  }

  private stem(word: string): string {
    const known = this.stemsByWord.get(word);
    if (known !== undefined) return known;
    const stem = stemOf(word);
    this.stemsByWord.set(word, stem);
    return stem;
  }
}

function groupedByServer<Tool extends SearchableTool>(tools: readonly Tool[]): Iterable<Tool[]> {
  const groups = new Map<string, Tool[]>();
  for (const tool of tools) {
    const group = groups.get(tool.server) ?? [];
    group.push(tool);
    groups.set(tool.server, group);
  }
  return groups.values();
}
