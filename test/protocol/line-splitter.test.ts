import fc from "fast-check";
import { expect, test } from "vitest";
import { LineSplitter } from "../../src/upstream/line-splitter.ts";
import { SEEDED } from "./json-texts.ts";

const LIMIT = 2048;

test("lines come out the same however the stream is cut, and one over the limit harms no other", () => {
  const length = fc.oneof(fc.nat(20), fc.integer({ min: LIMIT - 2, max: LIMIT + 2 }), fc.nat(3 * LIMIT));
  const line = fc
    .tuple(fc.constantFrom("ab", "é\r", "😀x"), length)
    .map(([unit, bytes]) => Buffer.alloc(bytes, unit).toString("latin1"));
  const sizes = fc.array(fc.integer({ min: 7, max: 3 * LIMIT }), { minLength: 1 });
  const property = fc.property(fc.array(line, { minLength: 1 }), sizes, (lines, cuts) => {
    const got: unknown[] = [];
    const splitter = new LineSplitter(LIMIT, {
      line: (text) => got.push(text),
      oversized: (head, tail) => got.push([head.slice(0, 256), tail.slice(-256)]),
    });
    const bytes = Buffer.from(`${lines.join("\n")}\nlast`, "latin1");
    for (let at = 0, turn = 0; at < bytes.length; at += cuts[turn++ % cuts.length]!) {
      splitter.push(bytes.subarray(at, at + cuts[turn % cuts.length]!));
    }
    splitter.flush();
    expect(got).toEqual([
      ...lines.map((one) => (one.length > LIMIT ? [one.slice(0, 256), one.slice(-256)] : one)),
      "last",
    ]);
  });
  fc.assert(property, { ...SEEDED, numRuns: 500 });
});
