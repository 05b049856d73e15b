import { isDeepStrictEqual } from "node:util";
import { Fault } from "../../domain/errors.ts";
import type { Client } from "../client.ts";
import { putAt, type Table, tableAt } from "../document.ts";
import { parseConfig } from "../parse.ts";
import { jsonEditor } from "./json-editor.ts";
import { tomlEditor } from "./toml-editor.ts";

interface ConfigEdit {
  remove: string[][];
  /** Takes the place of whatever is at its path. */
  put: { path: string[]; entry: Table };
}

/** The text of a config file after an edit. It is read back, and refused if anything else came out differently. */
export function editConfig(client: Client, content: string, { remove, put }: ConfigEdit): string {
  const editor = client.syntax === "toml" ? tomlEditor : jsonEditor;
  const byteOrderMark = content.startsWith("\uFEFF") ? "\uFEFF" : "";
  const removed = [...remove, put.path];
  const expected = parseConfig(content);
  for (const path of removed) delete tableAt(expected, ...path.slice(0, -1))[path.at(-1) ?? ""];
  putAt(expected, put.path, put.entry);

  const thinned = editor.remove(content.slice(byteOrderMark.length), removed);
  const text = editor.add(thinned, put.path, put.entry, content.includes("\r\n") ? "\r\n" : "\n");
  if (readsAs(text, expected)) return byteOrderMark + text;
  throw new Fault(422, "Its servers are written in a way that cannot be edited safely, such as under a repeated key.");
}

function readsAs(text: string, expected: Table): boolean {
  try {
    // The clones have one prototype throughout, whichever the parser gave them.
    return isDeepStrictEqual(structuredClone(parseConfig(text)), structuredClone(expected));
  } catch (error) {
    if (error instanceof Fault) return false;
    throw error;
  }
}
