import { applyEdits, createScanner, type Edit, findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { putAt } from "../document.ts";
import type { Editor } from "./editor.ts";

/** jsonc-parser's own `modify` drops the comments around a property and reformats its neighbours. */
export const jsonEditor: Editor = {
  remove(text, paths) {
    const root = parseTree(text);
    const doomed = new Set(paths.map((path) => root && findNodeAtLocation(root, path)?.parent));
    const objects = new Set([...doomed].flatMap((property) => property?.parent ?? []));
    return applyEdits(
      text,
      [...objects].flatMap((object) => removals(text, object.children ?? [], doomed)),
    );
  },

  add(text, path, value, eol) {
    const root = parseTree(text);
    if (!root) return jsonEditor.add(`${text}${/[^\n]$/.test(text) ? eol : ""}{}${eol}`, path, value, eol);
    const depth = path.findIndex((_, at) => !findNodeAtLocation(root, path.slice(0, at + 1)));
    const object = findNodeAtLocation(root, path.slice(0, depth)) ?? root;
    const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const outer = indentAt(text, object.offset);
    const lines = JSON.stringify(putAt({}, path.slice(depth), value), null, unit).split("\n");
    const property = lines.slice(1, -1).map((line) => eol + outer + line);

    const closingBrace = endOf(object) - 1;
    const end = text.slice(0, closingBrace).trimEnd().length;
    const last = object.children?.at(-1);
    const hasTrailingComma = last && commaAfter(text, last) !== undefined;
    const beforeBrace = text.slice(end, closingBrace).includes("\n") ? "" : eol + outer;
    const added = property.join("") + (hasTrailingComma ? "," : "") + beforeBrace;
    const edited = text.slice(0, end) + added + text.slice(end);
    return last && !hasTrailingComma ? `${edited.slice(0, endOf(last))},${edited.slice(endOf(last))}` : edited;
  },
};

function removals(text: string, properties: Node[], doomed: ReadonlySet<Node | undefined>): Edit[] {
  const lastKept = properties.findLast((property) => !doomed.has(property));
  const endsBare = commaAfter(text, properties.at(-1) as Node) === undefined;
  return properties.flatMap((property) => {
    const comma = commaAfter(text, property);
    const commaEdit = comma === undefined ? [] : [cut(comma, comma + 1)];
    if (!doomed.has(property)) return property === lastKept && endsBare ? commaEdit : [];
    return [cut(property.offset - leadingSpace(text, property, comma), endOf(property)), ...commaEdit];
  });
}

/** The line break and indent before a property that has its lines to itself. */
function leadingSpace(text: string, property: Node, comma: number | undefined): number {
  const end = comma === endOf(property) ? comma + 1 : endOf(property);
  const restOfLine = text.slice(end, text.indexOf("\n", end) + 1 || undefined);
  const lineStart = text.lastIndexOf("\n", property.offset);
  const space = /^\r?\n[ \t]*$/.exec(
    text.slice(text[lineStart - 1] === "\r" ? lineStart - 1 : lineStart, property.offset),
  );
  return space && restOfLine.trim() === "" ? space[0].length : 0;
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

function cut(start: number, end: number): Edit {
  return { offset: start, length: end - start, content: "" };
}

function endOf(node: Node): number {
  return node.offset + node.length;
}
