import { parse, stringify, TomlError } from "smol-toml";
import { isRecord } from "../../domain/is-record.ts";
import { putAt, type Table } from "../document.ts";
import type { Editor } from "./editor.ts";

/** A table's header, a key with its value, or a line with neither. */
interface Statement {
  text: string;
  /** From the root. Empty for a comment or a blank line. */
  path: string[];
}

export const tomlEditor: Editor = {
  remove(text, paths) {
    const kept: string[] = [];
    let followsRemoved = false;
    for (const statement of statementsOf(text)) {
      const isDoomed = paths.some((path) => path.every((key, at) => statement.path[at] === key));
      followsRemoved = isDoomed || (followsRemoved && statement.text.trim() === "" && !kept.at(-1)?.trim());
      if (!followsRemoved) kept.push(statement.text);
    }
    return kept.join("");
  },

  add(text, path, value, eol) {
    const gap = text === "" || /\n\r?\n$/.test(text) ? "" : eol.repeat(text.endsWith("\n") ? 1 : 2);
    return text + gap + stringify(putAt({}, path, value)).replaceAll("\n", eol);
  },
};

/** A statement ends with the first line at which it parses, so brackets in a long string or array mislead nothing. */
function* statementsOf(document: string): Iterable<Statement> {
  let table: string[] = [];
  let text = "";
  for (const line of document.split(/(?<=\n)/)) {
    text += line;
    const parsed = parsedAlone(text);
    if (!parsed) continue;
    const keys = keysOf(parsed);
    const isHeader = text.trimStart().startsWith("[");
    if (isHeader) table = keys;
    yield { text, path: isHeader || keys.length === 0 ? keys : [...table, ...keys] };
    text = "";
  }
  yield { text, path: [] };
}

function parsedAlone(text: string): Table | undefined {
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}

/** The keys that all of a statement's content stands under. */
function keysOf(value: unknown): string[] {
  const [only, ...others] = isRecord(value) ? Object.entries(value) : [];
  return only && others.length === 0 ? [only[0], ...keysOf(only[1])] : [];
}
