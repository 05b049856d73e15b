import { type ParseError, parse as parseJsonc, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { Fault } from "../domain/errors.ts";
import { isRecord } from "../domain/is-record.ts";
import type { Table } from "./document.ts";
import { LINE_END, typesetHint, withoutFence } from "./pasted-text.ts";

const TOML_START = /^\s*(#|\[[ \t]*[\w"'[]|[\w."'-]+[ \t]*=)/;
/** `"name": {…}`, as it is copied out of a README. */
const LOOSE_PROPERTY = /^(\s|\/\/.*[\r\n])*"[^"\n]*"\s*:/;

/** Parses a config file, or a pasted piece of one. An error gives its place, and never quotes the text. */
export function parseConfig(content: string): Table {
  const text = withoutFence(content.replace(/^\uFEFF/, ""));
  try {
    return TOML_START.test(text) ? fromToml(text) : fromJson(text);
  } catch (error) {
    if (error instanceof RangeError) throw new Fault(400, "The file is nested too deeply to be a config file.");
    throw error;
  }
}

function fromJson(text: string): Table {
  const document = fromPlainJson(text) ?? fromCommentedJson(text) ?? {};
  if (!isRecord(document)) throw new Fault(400, 'The file must hold an object, such as {"mcpServers": {…}}.');
  return document;
}

/** The files that grow large are written by programs, in plain JSON, which the native parser reads far faster. */
function fromPlainJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function fromCommentedJson(text: string): unknown {
  const isLoose = LOOSE_PROPERTY.test(text);
  const errors: ParseError[] = [];
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const document: unknown = parseJsonc(isLoose ? `{${text}\n}` : text, errors, options);
  const [error] = errors;
  if (error) {
    const lines = text.slice(0, error.offset - Number(isLoose)).split(LINE_END);
    const cause = printParseErrorCode(error.error).replace(/(?<=.)[A-Z]/g, " $&");
    throw syntaxFault(text, "JSON", lines.length, (lines.at(-1) ?? "").length + 1, cause.toLowerCase());
  }
  return document;
}

function fromToml(text: string): Table {
  try {
    return parseToml(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The lines after the first quote the file, which may hold secrets.
    const cause = /: (.*)/.exec(error.message)?.[1] ?? "";
    throw syntaxFault(text, "TOML", error.line, error.column, cause);
  }
}

function syntaxFault(text: string, syntax: string, line: number, column: number, cause: string): Fault {
  const hint = typesetHint(text, line);
  return new Fault(400, `The file is not valid ${syntax} at line ${line}, column ${column}: ${cause}.${hint}`);
}
