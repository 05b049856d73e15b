import fc from "fast-check";

export const SEEDED = { seed: 20260728, numRuns: 3000 };

const PIECES = [...'{}[]",:\\/ \t\r\n0123-+.eEu\0\x1f\x7fé', "true", "null", '"a"', "\\u00", "\\ud800", "😀"];

/** Texts that differ from a valid one by a few small edits, where a parser's faults are. */
export function mutated(valid: fc.Arbitrary<string>) {
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom("", ...PIECES));
  return fc.tuple(valid, fc.array(edit, { maxLength: 3 })).map(([text, edits]) => {
    const characters = [...text];
    for (const [at, removed, piece] of edits) characters.splice(at % (characters.length + 1), removed, piece);
    return characters.join("");
  });
}

export const jsonTexts = fc
  .tuple(fc.jsonValue({ stringUnit: "binary", maxDepth: 4 }), fc.constantFrom("", " ", "\t", "\r\n"))
  .map(([value, indent]) => JSON.stringify(value, null, indent));
