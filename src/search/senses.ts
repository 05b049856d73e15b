import { type Entry, THESAURUS } from "./thesaurus.ts";
import { characterPairs, isUnspaced, stemOf } from "./words.ts";

/** One word or phrase of a text, as the terms that stand for it in the index. */
export interface Sense {
  /** The word's own stem. A phrase has none: its words follow as senses of their own. */
  literal: string | undefined;
  concepts: readonly string[];
  hints: readonly string[];
  /** Less than 1 for what says little alone. */
  strength: number;
}

const INSIDE_PHRASE = 0.4;
const LONE_CHARACTER = 0.25;
const CHARACTER_PAIR = 0.7;

export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about after again also am an and any are as at be been but by can could d did do does for from had has have he help
  her here him his how i if in into is it its just let like ll m may me might more much must my need no not of off on
  one onto or our out over please re s she should so some such than that the their them then there these they this those
  through to too up us ve very via want was we were what when where which who why will with would you your
  的 了 我 你 是 在 把 给 请 帮 一 个 下 这 那 吗 呢 和`.split(/\s+/),
);

/** Reads queries and tool definitions alike, so that the two meet in the same terms. */
export function sensesOf(words: readonly string[], stem: (word: string) => string = stemOf): Sense[] {
  const stems = words.map(stem);
  const senses = characterPairs(words).map((pair) => senseOf(pair, undefined, CHARACTER_PAIR));
  let phraseEnd = 0;
  for (const [position, word] of words.entries()) {
    const phrase = THESAURUS.phraseAt(stems, position);
    if (phrase && phrase.end > Math.max(position + 1, phraseEnd)) {
      senses.push(senseOf(undefined, phrase.entry, 1));
      phraseEnd = phrase.end;
    }
    senses.push(...wordSenses(word, stems[position] ?? word, position < phraseEnd));
  }
  return senses;
}

function wordSenses(word: string, stem: string, isInsidePhrase: boolean): Sense[] {
  const literal = STOP_WORDS.has(word) ? undefined : stem;
  const entry = THESAURUS.entryOf(stem);
  if (!isUnspaced(word)) return [senseOf(literal, entry, isInsidePhrase ? INSIDE_PHRASE : 1)];
  const character = senseOf(literal, undefined, LONE_CHARACTER);
  return isInsidePhrase ? [character] : [character, senseOf(undefined, entry, CHARACTER_PAIR)];
}

function senseOf(literal: string | undefined, entry: Entry | undefined, strength: number): Sense {
  return { literal, concepts: entry?.concepts ?? [], hints: entry?.hints ?? [], strength };
}
