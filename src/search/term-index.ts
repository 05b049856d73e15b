import type { Clause } from "./query-clauses.ts";

interface Postings {
  positions: number[];
  weights: number[];
}

/** A term of a clause, and what a perfect match of it is worth. */
type Match = [postings: Postings, worth: number];

/** Bounds the work of a search, whatever the query. */
const MAX_CLAUSES = 32;
/** Powers below 1 flatten the differences, so that matching two clauses fairly beats matching one very well. */
const WEIGHT_POWER = 0.8;
const RARITY_POWER = 0.6;

/**
 * An inverted index of weighted terms. Documents are known by their position, in the order added.
 * Only the best of a clause's terms counts. A library such as MiniSearch adds them up, which ranks worse.
 */
export class TermIndex {
  private readonly postings = new Map<string, Postings>();
  private count = 0;

  add(terms: ReadonlyMap<string, number>): void {
    for (const [term, weight] of terms) {
      const postings = this.postings.get(term) ?? { positions: [], weights: [] };
      if (postings.positions.length === 0) this.postings.set(term, postings);
      postings.positions.push(this.count);
      postings.weights.push(weight ** WEIGHT_POWER);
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
    const matched = clauses.map((clause) => this.matchesOf(clause));
    matched.sort((first, second) => bestWorth(second) - bestWorth(first));
    for (const matches of matched.slice(0, MAX_CLAUSES)) {
      clauseScores.fill(0);
      for (const match of matches) raise(scores, clauseScores, match);
    }
    return scores;
  }

  /** A rare word for a common thing, as "make" is for "create", tells less than its own rarity suggests. */
  private matchesOf(clause: Clause): Match[] {
    const commonest = Math.max(...[...clause.keys()].map((term) => this.postings.get(term)?.positions.length ?? 0));
    return [...clause].flatMap(([term, weight]): Match[] => {
      const postings = this.postings.get(term);
      if (!postings) return [];
      const rarity = (this.rarity(postings.positions.length) + this.rarity(commonest)) / 2;
      return [[postings, weight ** WEIGHT_POWER * rarity ** RARITY_POWER]];
    });
  }

  /** BM25's inverse document frequency. */
  private rarity(holders: number): number {
    return Math.log(1 + (this.count - holders + 0.5) / (holders + 0.5));
  }
}

function bestWorth(matches: readonly Match[]): number {
  return Math.max(0, ...matches.map(([, worth]) => worth));
}

/** Credits each document with what this term gives beyond the clause's best term so far. */
function raise(scores: Float64Array, clauseScores: Float64Array, [{ positions, weights }, worth]: Match): void {
  for (let index = 0; index < positions.length; index++) {
    const position = positions[index] ?? 0;
    const score = worth * (weights[index] ?? 0);
    const gain = score - (clauseScores[position] ?? 0);
    if (gain <= 0) continue;
    clauseScores[position] = score;
    scores[position] = (scores[position] ?? 0) + gain;
  }
}
