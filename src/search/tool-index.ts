import { bestScoring } from "./best-scoring.ts";
import { NameIndex } from "./name-index.ts";
import { queryClauses } from "./query-clauses.ts";
import { forEachInSlices } from "./slices.ts";
import { TermIndex } from "./term-index.ts";
import { type SearchableTool, toolTerms } from "./tool-terms.ts";
import { stemOf } from "./words.ts";

export type { SearchableTool };

const MAX_QUERY_CHARACTERS = 500;
/** How much a tool gains when its server as a whole is about the query's subject. */
const SERVER_SHARE = 0.5;
/** Above any score that words can earn. */
const NAMED = 1e6;

/** A server while its tools are being added. */
interface Server {
  position: number;
  /** Each term's weight, summed over the server's tools. */
  totals: Map<string, number>;
}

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

  /** Works in short slices. Given a generator, that includes the making of each tool. */
  static async build<Tool extends SearchableTool>(tools: Iterable<Tool>): Promise<ToolIndex<Tool>> {
    const index = new ToolIndex<Tool>();
    const servers = new Map<string, Server>();
    await forEachInSlices(tools, (tool) => {
      const server = servers.get(tool.server) ?? { position: servers.size, totals: new Map() };
      servers.set(tool.server, server);
      index.addTool(tool, server);
    });
    await forEachInSlices(servers.values(), (server) => index.addServer(server));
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

  private addTool(tool: Tool, { position, totals }: Server): void {
    const terms = toolTerms(tool, (word) => this.stem(word));
    this.names.add(tool, this.tools.length);
    this.tools.push(tool);
    this.serverPositions.push(position);
    this.toolTerms.add(terms);
    for (const [term, weight] of terms) totals.set(term, (totals.get(term) ?? 0) + weight);
  }

  /** The weights level off, so that a server does not win by its number of tools. */
  private addServer({ totals }: Server): void {
    for (const [term, total] of totals) totals.set(term, total / (total + 1));
    this.serverTerms.add(totals);
  }

  private stem(word: string): string {
    const known = this.stemsByWord.get(word);
    if (known !== undefined) return known;
    const stem = stemOf(word);
    this.stemsByWord.set(word, stem);
    return stem;
  }
}
