import { type Sense, STOP_WORDS, sensesOf } from "./senses.ts";
import { compoundParts, corrected } from "./spelling.ts";
import { THESAURUS } from "./thesaurus.ts";
import { isUnspaced, splitWords, stemOf } from "./words.ts";

/** One thing that a query asks for, as weighted terms. A tool scores by whichever of them suits it best. */
export type Clause = Map<string, number>;

/** The words and stems that the indexed tools use. */
export interface ToolWords {
  hasWord(word: string): boolean;
  hasTerm(term: string): boolean;
}

const SYNONYM = 0.9;
const HINT = 0.55;
/** A value's shape is surer than a hinting word. */
const VALUE = 1.5;
const MAX_RESPELLED_WORDS = 6;

/** A value in a query says what kind of tool would take it. */
const VALUE_HINTS: readonly [shape: RegExp, hints: string][] = [
  [/https?:\/\/|\bwww\.|\blocalhost\b|(?<![@\w])[\w-]+\.(com|org|net|io|dev|cn)\b/i, "url browser"],
  [/[\w*]\.(?!com|org|net|io|dev|cn)[a-z][a-z\d]{1,3}\b|\s\.[a-z]{2,4}\b/i, "file"],
  [/(^|\s)(~|\.{0,2})\/\w/, "path file directory"],
  [/\w@\w+\.\w/, "email"],
  [/(^|\s)#[a-z]/i, "channel"],
  [/#\d/, "issue"],
  [/(^|\s)@\w/, "user"],
  [/\d\.\d+[\s,°NS]+-?\d+\.\d/, "coordinates"],
  [/\d\s*\+\s*\d/, "sum"],
  [/\d{3}\s*(x|×|by)\s*\d{3}/, "resize"],
  [/\p{Emoji_Presentation}|(^|\s):\w+:/u, "emoji"],
];

export function queryClauses(query: string, toolWords: ToolWords): Clause[] {
  const senses = sensesOf(respelled(splitWords(query), toolWords));
  const hinted = senses.flatMap(({ hints, strength }) => hints.flatMap((hint) => hintSenses(hint, strength)));
  const valueHints = VALUE_HINTS.filter(([shape]) => shape.test(query)).flatMap(([, hints]) => hints.split(" "));
  return strongestOfEach([...senses, ...hinted, ...valueHints.flatMap((hint) => hintSenses(hint, VALUE))]).map(
    clauseOf,
  );
}

function hintSenses(hint: string, strength: number): Sense[] {
  return sensesOf(splitWords(hint)).map((sense) => ({ ...sense, strength: sense.strength * strength * HINT }));
}

/** Saying a thing twice does not make it count twice. */
function strongestOfEach(senses: readonly Sense[]): Sense[] {
  const strongest = new Map<string, Sense>();
  for (const sense of senses) {
    const key = sense.literal ?? sense.concepts.join();
    if (key && sense.strength > (strongest.get(key)?.strength ?? 0)) strongest.set(key, sense);
  }
  return [...strongest.values()];
}

function clauseOf({ literal, concepts, strength }: Sense): Clause {
  if (!literal) return new Map(concepts.map((concept) => [concept, strength]));
  return new Map(concepts.map((concept) => [concept, strength * SYNONYM])).set(literal, strength);
}

/** Mends unknown words or drops them, which also closes the gap in "let Priya know". */
function respelled(words: readonly string[], toolWords: ToolWords): string[] {
  const isKnown = (word: string): boolean => THESAURUS.words.has(word) || toolWords.hasWord(word);
  let attempts = 0;
  return words.flatMap((word) => {
    const stem = stemOf(word);
    const isUnderstood = isKnown(word) || STOP_WORDS.has(word) || THESAURUS.entryOf(stem) || toolWords.hasTerm(stem);
    if (isUnderstood || isUnspaced(word)) return word;
    if (attempts++ >= MAX_RESPELLED_WORDS) return [];
    return corrected(word, isKnown) ?? compoundParts(word);
  });
}
