import fc from "fast-check";
import { expect, test } from "vitest";
import { edgeId, idAtEdges } from "../../src/protocol/edge-ids.ts";
import { fieldsOf, itemsOf, JsonError, readValue } from "../../src/protocol/json-reader.ts";
import { decode, fromText, isObject, type RawJson, writeArray, writeObject } from "../../src/protocol/raw-json.ts";
import { jsonTexts, mutated, SEEDED } from "./json-texts.ts";

function parses(text: string) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function rebuilt(raw: RawJson): RawJson {
  if (isObject(raw)) return writeObject(new Map([...fieldsOf(raw)].map(([key, value]) => [key, rebuilt(value)])));
  return raw[0] === "[" ? writeArray(itemsOf(raw).map(rebuilt)) : raw;
}

test("the reader takes just what JSON.parse takes, and its slices mean the same on one line", () => {
  const verdicts = new Set<boolean>();
  const property = fc.property(mutated(jsonTexts), (text) => {
    verdicts.add(parses(text));
    if (!parses(text)) return void expect(() => readValue(fromText(text))).toThrow(JsonError);
    const raw = readValue(fromText(text));
    expect(raw).not.toMatch(/[\r\n]/);
    expect(decode(rebuilt(raw))).toEqual(JSON.parse(text));
  });
  fc.assert(property, SEEDED);
  expect(verdicts.size).toBe(2);
});

test("a key that occurs twice is found however it is spelled", () => {
  const escaped = (key: string) =>
    key.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const property = fc.property(fc.string({ unit: "binary" }), (key) => {
    const text = fromText(`[{${JSON.stringify(key)}:1,"${escaped(key)}":2}]`);
    expect(() => readValue(text, { uniqueKeys: "all" })).toThrow("occurs twice");
  });
  fc.assert(property, { ...SEEDED, numRuns: 500 });
});

test("nesting ends at 256 levels, and a string may have millions of escapes", () => {
  const nested = (levels: number) => "[".repeat(levels) + "]".repeat(levels);
  expect(readValue(nested(256))).toHaveLength(512);
  expect(() => readValue(nested(257))).toThrow("deeper than 256");
  expect(readValue(`"${"\\n".repeat(8_000_000)}"`)).toHaveLength(16_000_002);
});

test.each([
  ['{"jsonrpc":"2.0","id":7,"result":{"id":8,', "7", 7],
  ['{"result":{"id":8},"jsonrpc":"2.0","id":7}', "7", 7],
  ['{"id":7,"jsonrpc":"2.0","method":"x","params":{', "7", undefined],
  ['{"method":"x","params":{"id":8},"id":"a-1"}', '"a-1"', undefined],
  ['{"result":{"a":1,"id":8}}', undefined, undefined],
])("the id at the edges of %s", (text, id, responseId) => {
  expect([edgeId(text, text), idAtEdges(text, text)]).toEqual([id, responseId]);
});
