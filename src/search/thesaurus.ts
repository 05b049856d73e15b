import { forEachInSlices } from "./slices.ts";
import { ACTIONS } from "./vocabulary/actions.ts";
import { DOCUMENTS } from "./vocabulary/documents.ts";
import { PEOPLE } from "./vocabulary/people.ts";
import { SOFTWARE } from "./vocabulary/software.ts";
import { WEB } from "./vocabulary/web.ts";
import { WORLD } from "./vocabulary/world.ts";
import { splitWords, stemOf } from "./words.ts";

/** What a word or phrase means, and the longer phrases that start with it. */
export interface Entry {
  /** One term for each set of synonyms that it belongs to. */
  concepts: string[];
  /** Words that someone who says this is likely to be after. */
  hints: string[];
  longer: Map<string, Entry>;
}

export interface Phrase {
  entry: Entry;
  /** Where the text goes on after the phrase. */
  end: number;
}

/** These may stand inside a phrase: "shut it down". */
const FILLERS = new Set("a an the it this that these those me my us our your him his her them their".split(" "));

/**
 * Reads statements that each end in `;`:
 * - `folder = directory = 文件夹` makes synonyms, in queries and in tools alike.
 * - `cafe, hotel > place search` makes hints, which lead one way, from a query to tools. `_` joins a hint's words.
 * - `nearby = closest > place` does both.
 */
class Thesaurus {
  readonly words = new Set<string>();
  private readonly root = emptyEntry();

  static async read(statements: string): Promise<Thesaurus> {
    const thesaurus = new Thesaurus();
    await forEachInSlices(statements.split(";"), (statement) => thesaurus.learn(statement));
    return thesaurus;
  }

  /** The longest known word or phrase that begins at `start`. */
  phraseAt(stems: readonly string[], start: number): Phrase | undefined {
    let longest: Phrase | undefined;
    let entry = this.root;
    for (let position = start; position < stems.length; position++) {
      const stem = stems[position] ?? "";
      const next = entry.longer.get(stem);
      if (!next && position > start && FILLERS.has(stem)) continue;
      if (!next) break;
      entry = next;
      if (entry.concepts.length + entry.hints.length > 0) longest = { entry, end: position + 1 };
    }
    return longest;
  }

  entryOf(stem: string): Entry | undefined {
    return this.root.longer.get(stem);
  }

  private learn(statement: string): void {
    const [phrases = "", hints = ""] = statement.split(">");
    const concepts = phrases.includes("=") ? [`=${phrases.split("=", 2).join("").trim()}`] : [];
    for (const phrase of phrases.split(/[=,]/)) {
      const entry = this.entryFor(splitWords(phrase));
      entry.concepts = [...new Set([...entry.concepts, ...concepts])];
      entry.hints.push(...(hints.match(/\S+/g) ?? []));
    }
  }

  private entryFor(words: readonly string[]): Entry {
    let entry = this.root;
    for (const word of words) {
      this.words.add(word);
      const stem = stemOf(word);
      const next = entry.longer.get(stem) ?? emptyEntry();
      entry.longer.set(stem, next);
      entry = next;
    }
    return entry;
  }
}

function emptyEntry(): Entry {
  return { concepts: [], hints: [], longer: new Map() };
}

export const THESAURUS = await Thesaurus.read([ACTIONS, DOCUMENTS, PEOPLE, SOFTWARE, WEB, WORLD].join(""));
