import type { Table } from "../document.ts";

/** Changes a file's text, and leaves every byte alone that the change does not concern. */
export interface Editor {
  /** Paths that lead nowhere are passed over. */
  remove(text: string, paths: string[][]): string;
  /** Nothing may be at `path` yet. `eol` is the file's line ending. */
  add(text: string, path: string[], value: Table, eol: string): string;
}
