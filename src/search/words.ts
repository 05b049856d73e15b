import { stem } from "porter2";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
const UNSPACED_CHARACTER = new RegExp(`^[${UNSPACED}]`, "u");
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}])+|\p{N}+`, "gu");
/** Between `get` and `User`, and between `HTTP` and `Request`, but not inside `URLs`. */
const CAMEL_HUMP = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
const LATIN_ACCENTS = /(?<=[A-Za-z])\p{M}+/gu;

/** The stemmer would fold these into words that mean something else: `location` into `locate`. */
const KEPT_WHOLE =
  /^(location|setting|accessibility|container|organi[sz]ation|customer|production|authorization|direction|information|important|documentation)s?$/;

/** Splits prose or an identifier into lower-case words. A script without spaces gives one word per character. */
export function splitWords(text: string): string[] {
  const plain = text
    .normalize("NFKD")
    .replace(LATIN_ACCENTS, "")
    .normalize("NFC")
    .replace(/n['’]t\b/g, " not")
    .replace(/['’]s\b/g, " is");
  const words: string[] = [];
  for (const word of plain.match(WORD) ?? []) {
    // Only a reader can tell `getUser` from `GitHub`, so both the parts and the whole are kept.
    if (CAMEL_HUMP.test(word)) words.push(...word.split(CAMEL_HUMP).map((part) => part.toLowerCase()));
    words.push(word.toLowerCase());
  }
  return words;
}

export function stemOf(word: string): string {
  return KEPT_WHOLE.exec(word)?.[1] ?? stem(word);
}

export function isUnspaced(word: string): boolean {
  return UNSPACED_CHARACTER.test(word);
}

/** Neighbouring characters of a script without spaces: pairs find its words with no need of a dictionary. */
export function characterPairs(words: readonly string[]): string[] {
  const pairs: string[] = [];
  let previous = "";
  for (const word of words) {
    const character = isUnspaced(word) ? word : "";
    if (previous && character) pairs.push(previous + character);
    previous = character;
  }
  return pairs;
}
