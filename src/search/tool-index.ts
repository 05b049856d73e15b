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
/** Above any score that words can earn. */
const NAMED = 1e6;

/** Ranks a fixed set of tools for a query. It never changes once built, so agents can share it. */
export class ToolIndex<Tool extends SearchableTool> {
  readonly #tools: Tool[] = [];
  readonly #terms = new TermIndex();
  readonly #names = new NameIndex();
  /** Spares the build most of its stemming, and is the dictionary for typos. */
  readonly #stemsByWord = new Map<string, string>();

  private constructor() {}

  /** Works in short slices, so that other calls go on meanwhile. */
  static async build<Tool extends SearchableTool>(tools: readonly Tool[]): Promise<ToolIndex<Tool>> {
    const index = new ToolIndex<Tool>();
    let sliceStart = performance.now();
    for (const tool of [...tools]) {
      index.#add(tool);
      if (performance.now() - sliceStart < SLICE_MILLISECONDS) continue;
      await setImmediate();
      sliceStart = performance.now();
    }
    return index;
  }

  /** The best `limit` of the allowed tools, best first. A tool that has nothing to do with the query is left out. */
  search(query: string, limit: number, isAllowed: (tool: Tool) => boolean): Tool[] {
    const text = query.trim().slice(0, MAX_QUERY_CHARACTERS);
    const clauses = queryClauses(text, {
      hasWord: (word) => this.#stemsByWord.has(word),
      hasTerm: (term) => this.#terms.has(term),
    });
    const scores = this.#terms.score(clauses);
    for (const [position, fit] of this.#names.matches(text)) scores[position] = (scores[position] ?? 0) + fit * NAMED;
    return bestScoring(this.#tools, scores, limit, isAllowed);
  }

  #add(tool: Tool): void {
    this.#names.add(tool, this.#tools.length);
    this.#tools.push(tool);
    this.#terms.add(toolTerms(tool, (word) => this.#stem(word)));
  }

  #stem(word: string): string {
    const known = this.#stemsByWord.get(word);
    if (known !== undefined) return known;
    const stem = stemOf(word);
    this.#stemsByWord.set(word, stem);
    return stem;
  }
}
