import { isRecord } from "../domain/is-record.ts";
import { sensesOf } from "./senses.ts";
import { compoundParts } from "./spelling.ts";
import { splitWords } from "./words.ts";

export interface SearchableTool {
  /** The server's own name for the tool. */
  name: string;
  /** The server's name, then its description. */
  server: string;
  title?: string;
  description?: string;
  inputSchema?: unknown;
}

interface Field {
  words: string[];
  weight: number;
  /** A field with more words than this says less with each. */
  usualLength: number;
}

const MAX_FIELD_CHARACTERS = 1500;
const MAX_SCHEMA_NODES = 100;
const SENTENCE_END = /[.!?]\s|[\n。！？]/;
const SATURATION = 3;
/** Split among a name's words, so that a name that the query covers whole beats a longer one. */
const WHOLE_NAME = 0.4;

/** How strongly each term describes a tool: the per-document half of BM25F. */
export function toolTerms(tool: SearchableTool, stem: (word: string) => string): Map<string, number> {
  const terms = new Map<string, number>();
  const name = splitWords(clipped(tool.name)).flatMap((word) => [word, ...compoundParts(word)]);
  for (const { words, weight, usualLength } of fieldsOf(tool, name)) {
    const share = weight / (0.5 + (0.5 * Math.max(words.length, usualLength)) / usualLength);
    for (const [term, strength] of termsOf(words, stem)) terms.set(term, (terms.get(term) ?? 0) + share * strength);
  }
  // With all of it, a one-word name would beat a tool that matches more of the query.
  const nameShare = WHOLE_NAME / Math.max(name.length, 2);
  const nameTerms = termsOf(name, stem);
  for (const [term, total] of terms) {
    terms.set(term, total / (total + SATURATION) + nameShare * (nameTerms.get(term) ?? 0));
  }
  return terms;
}

/** A term counts once in a field, so that repeating a word buys no rank. */
function termsOf(words: string[], stem: (word: string) => string): Map<string, number> {
  const terms = new Map<string, number>();
  for (const { literal, concepts, strength } of sensesOf(words, stem)) {
    for (const term of literal ? [literal, ...concepts] : concepts) {
      terms.set(term, Math.max(strength, terms.get(term) ?? 0));
    }
  }
  return terms;
}

function fieldsOf(tool: SearchableTool, name: string[]): Field[] {
  const description = clipped(tool.description);
  const [summary = ""] = description.trimStart().split(SENTENCE_END, 1);
  const { names, notes } = parametersOf(tool.inputSchema);
  return [
    { words: name, weight: 3, usualLength: 1 },
    { words: splitWords(clipped(tool.title)), weight: 0.5, usualLength: 3 },
    { words: splitWords(clipped(tool.server)), weight: 1.5, usualLength: 8 },
    { words: splitWords(summary), weight: 1, usualLength: 25 },
    { words: splitWords(description), weight: 0.6, usualLength: 250 },
    { words: splitWords(clipped(names.join(" "))), weight: 0.5, usualLength: 10 },
    { words: splitWords(clipped(notes.join(" "))), weight: 0.3, usualLength: 40 },
  ];
}

/** Walks a schema breadth first and only so far, since it may be of any size or shape. */
function parametersOf(schema: unknown): { names: string[]; notes: string[] } {
  const names: string[] = [];
  const notes: string[] = [];
  const nodes = [schema];
  for (const node of nodes) {
    if (!isRecord(node)) continue;
    const properties = isRecord(node.properties) ? node.properties : {};
    const keys = Object.keys(properties).slice(0, MAX_SCHEMA_NODES);
    names.push(...keys.map(clipped), ...leadingItems(node.enum).map(clipped));
    notes.push(clipped(node.description));
    const children = [...keys.map((key) => properties[key]), node.items, ...leadingItems(node.anyOf ?? node.oneOf)];
    nodes.push(...children.filter(isRecord).slice(0, MAX_SCHEMA_NODES - nodes.length));
  }
  return { names, notes };
}

function clipped(text: unknown): string {
  return typeof text === "string" ? text.slice(0, MAX_FIELD_CHARACTERS) : "";
}

function leadingItems(list: unknown): unknown[] {
  return Array.isArray(list) ? list.slice(0, MAX_SCHEMA_NODES) : [];
}
