import stringWidth from "string-width";
import { dim, print, type Text, textOf } from "./output.ts";
import { oneLine, safeText } from "./safe-text.ts";

const GAP = "  ";
const MIN_LAST_WIDTH = 20;

/**
 * One line a row. On a terminal the last column is cut to fit, so it is the place for long text.
 * To continue a table, pass the same `widths` again.
 */
export function printTable(
  headings: readonly string[],
  rows: readonly (readonly Text[])[],
  widths: number[] = [],
): void {
  const lines = [...(headings.length > 0 ? [headings.map(dim)] : []), ...rows].map((row) => row.map(asCell));
  for (const line of lines) {
    for (const [at, cell] of line.slice(0, -1).entries()) widths[at] = Math.max(widths[at] ?? 0, widthOf(cell));
  }
  const used = widths.reduce((sum, width) => sum + width + GAP.length, 0);
  const room = process.stdout.columns ? Math.max(MIN_LAST_WIDTH, process.stdout.columns - used) : Infinity;
  for (const line of lines) {
    const last = line.findLastIndex((cell) => textOf(cell) !== "");
    const padded = line
      .slice(0, last)
      .flatMap((cell, at) => [cell, " ".repeat((widths[at] ?? 0) - widthOf(cell)), GAP]);
    print(
      ...padded,
      changed(line[last] ?? "", (text) => (last === widths.length ? cut(text, room) : text)),
    );
  }
}

/** Labels with their values, which are never cut. A label with no value is left out. */
export function printFields(fields: Record<string, Text | null | undefined>): void {
  const stated = Object.entries(fields).filter((field): field is [string, Text] => Boolean(field[1]));
  const width = Math.max(...stated.map(([label]) => label.length)) + GAP.length;
  const indent = (text: string): string => text.replaceAll("\n", `\n${" ".repeat(width)}`);
  for (const [label, value] of stated) print(dim(label.padEnd(width)), changed(value, indent));
}

function asCell(cell: Text): Text {
  return changed(cell, (text) => safeText(oneLine(text)));
}

function changed(cell: Text, change: (text: string) => string): Text {
  return typeof cell === "string" ? change(cell) : { ...cell, text: change(cell.text) };
}

function widthOf(cell: Text): number {
  const text = textOf(cell);
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

function cut(text: string, room: number): string {
  if (text.length * 2 <= room || widthOf(text.slice(0, room * 4)) <= room) return text;
  let kept = "";
  let width = 0;
  for (const character of text) {
    width += widthOf(character);
    if (width >= room) break;
    kept += character;
  }
  return `${kept}…`;
}
