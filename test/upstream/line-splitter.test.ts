import fc from "fast-check";
import { expect, test } from "vitest";
import { LineSplitter } from "../../src/upstream/line-splitter.ts";

const LIMIT = 12;
const chunks = fc.array(fc.string({ unit: fc.constantFrom("a", "b", "c", "\xff", "\r", "\n"), maxLength: 20 }));

test("the lines do not depend on how the stream is cut, and a long one harms no other", () => {
  const property = fc.property(chunks, (pieces) => {
    const seen: (string | null)[] = [];
    const splitter = new LineSplitter(LIMIT, { line: (line) => seen.push(line), oversized: () => seen.push(null) });
    for (const piece of [...pieces, "\n"]) splitter.push(Buffer.from(piece, "latin1"));
    const lines = pieces.join("").split("\n");
    expect(seen).toEqual(lines.map((line) => (line.length > LIMIT ? null : line)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
