import { THESAURUS } from "./thesaurus.ts";
import { stemOf } from "./words.ts";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const SHORTEST_PART = 3;

/** The two known words that an unknown one runs together, as `readfile` does; none if it is not so made. */
export function compoundParts(word: string): string[] {
  if (!/^[a-z]{7,24}$/.test(word) || THESAURUS.entryOf(stemOf(word))) return [];
  for (let cut = SHORTEST_PART; cut <= word.length - SHORTEST_PART; cut++) {
    const [head, tail] = [word.slice(0, cut), word.slice(cut)];
    if (THESAURUS.words.has(head) && THESAURUS.entryOf(stemOf(tail))) return [head, tail];
  }
  return [];
}

/** A known word that is one slip of the fingers away. The first letter is seldom wrong, and is trusted. */
export function corrected(word: string, isKnown: (word: string) => boolean): string | undefined {
  if (!/^[a-z]{4,20}$/.test(word)) return undefined;
  const swapped: string[] = [];
  const missedOrExtra: string[] = [];
  const mistyped: string[] = [];
  for (let cut = 1; cut <= word.length; cut++) {
    const [head, tail] = [word.slice(0, cut), word.slice(cut)];
    swapped.push(head + tail.charAt(1) + tail.charAt(0) + tail.slice(2));
    missedOrExtra.push(head + tail.slice(1), ...LETTERS.map((letter) => head + letter + tail));
    mistyped.push(...LETTERS.map((letter) => head + letter + tail.slice(1)));
  }
  // A short word is one letter away from too many others.
  return [...swapped, ...missedOrExtra, ...(word.length > 5 ? mistyped : [])].find(isKnown);
}
