import { setImmediate as nextTurn } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { StructuredPatchHunk } from "diff";
import { isRecord } from "../domain/is-record.ts";
import type { ToolDiff } from "../domain/tool-change.ts";
import { duplicateKeyIn } from "../protocol/duplicate-keys.ts";
import { fieldsOf } from "../protocol/json-reader.ts";
import { decode, type RawJson, toText } from "../protocol/raw-json.ts";
import type { ChangedTool } from "../store/tool-rows.ts";
import { visibleJson } from "./visible.ts";

/** Past this many changed lines, a diff shows all of the old definition and then all of the new. */
const MAX_EDIT_LINES = 500;

/** Spacing and the order of keys make no difference. A key that occurs twice does: readers differ on which counts. */
export function isSameJson(before: RawJson | undefined, after: RawJson | undefined): boolean {
  if (before === after) return true;
  if (before === undefined || after === undefined) return false;
  return isDeepStrictEqual(decode(before), decode(after)) && !duplicateKeyIn(after);
}

export async function diffsOf(changes: ChangedTool[]): Promise<ToolDiff[]> {
  const { structuredPatch } = await import("diff");
  const diffs: ToolDiff[] = [];
  for (const change of changes) {
    const [old, next] = [indented(change.before), indented(change.after)];
    const patch = structuredPatch("", "", old, next, "", "", { maxEditLength: MAX_EDIT_LINES });
    const lines = patch ? patch.hunks.flatMap(linesOf) : [...marked("-", old), ...marked("+", next)];
    diffs.push({ tool: change.tool, kind: kindOf(change), fields: changedFields(change), diff: lines.join("\n") });
    await nextTurn();
  }
  return diffs;
}

function linesOf({ oldStart, oldLines, newStart, newLines, lines }: StructuredPatchHunk): string[] {
  return [`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`, ...lines];
}

function kindOf({ before, after }: ChangedTool): ToolDiff["kind"] {
  if (before === undefined) return "added";
  return after === undefined ? "removed" : "changed";
}

function changedFields({ before, after }: ChangedTool): string[] {
  const [old, next] = [fieldsOf(before), fieldsOf(after)];
  const keys = new Set([...old.keys(), ...next.keys()]);
  return [...keys].filter((key) => !isSameJson(old.get(key), next.get(key))).map((key) => visibleJson(toText(key)));
}

/** Parsing would hide one of two values under the same key, so such a definition is shown as it came. */
function indented(definition: RawJson | undefined): string {
  if (definition === undefined) return "";
  const text = duplicateKeyIn(definition) ? toText(definition) : JSON.stringify(decode(definition), sortKeys, 2);
  return `${visibleJson(text)}\n`;
}

function sortKeys(_key: string, value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

function marked(mark: string, text: string): string[] {
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => mark + line);
}
