import type { Clause } from "./query-clauses.ts";

interface Postings {
  positions: number[];
  weights: number[];
}

/** Bounds the work of a search, whatever the query. */
const MAX_CLAUSES = 32;

/** An inverted index of weighted terms. Documents are known by their position, in the order added. */
export class TermIndex {
  private readonly postings = new Map<string, Postings>();
  private count = 0;

  get size(): number {
    return this.count;
  }

  add(terms: ReadonlyMap<string, number>): void {
    for (const [term, weight] of terms) {
      const postings = this.postings.get(term) ?? { positions: [], weights: [] };
      if (postings.positions.length === 0) this.postings.set(term, postings);
      postings.positions.push(this.count);
      postings.weights.push(weight);
    }
    this.count++;
  }

  has(term: string): boolean {
    return this.postings.has(term);
  }

  /** Each document's score, which is 0 where nothing matches. */
  score(clauses: readonly Clause[]): Float64Array {
    const scores = new Float64Array(this.count);
    const clauseScores = new Float64Array(this.count);
    for (const clause of this.mostTelling(clauses)) {
      clauseScores.fill(0);
      for (const [term, weight] of clause) {
        const postings = this.postings.get(term);
        if (postings) raise(scores, clauseScores, postings, weight * this.rarity(term));
      }
    }
    return scores;
  }

  private mostTelling(clauses: readonly Clause[]): Clause[] {
    const rated = clauses.map((clause) => ({
      clause,
      worth: Math.max(...[...clause].map(([term, weight]) => weight * this.rarity(term))),
    }));
    rated.sort((first, second) => second.worth - first.worth);
    return rated.slice(0, MAX_CLAUSES).map(({ clause }) => clause);
  }

  /** BM25's inverse document frequency. */
  private rarity(term: string): number {
    const holders = this.postings.get(term)?.positions.length;
    return holders ? Math.log(1 + (this.count - holders + 0.5) / (holders + 0.5)) : 0;
  }
}

/** Credits each document with what this term gives beyond the clause's best term so far. */
function raise(scores: Float64Array, clauseScores: Float64Array, postings: Postings, factor: number): void {
  const { positions, weights } = postings;
  for (let index = 0; index < positions.length; index++) {
    const position = positions[index] ?? 0;
    const score = factor * (weights[index] ?? 0);
    const gain = score - (clauseScores[position] ?? 0);
    if (gain <= 0) continue;
    clauseScores[position] = score;
    scores[position] = (scores[position] ?? 0) + gain;
  }
}
