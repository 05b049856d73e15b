import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bareName, nameKey, prefixedName, toolPrefixOf } from "../../src/domain/names.ts";

const seeded = { seed: 20270102, numRuns: 2000 };
const sixDigits = (name: string) => createHash("sha256").update(name).digest("hex").slice(0, 6);
const prefixOf = (name: string) => toolPrefixOf({ name, alias: null });
const anyName = fc.oneof(
  fc.string({ unit: "grapheme", minLength: 1, maxLength: 90 }),
  fc.string({ unit: fc.constantFrom("a", "b", "_", "-", ".", " "), minLength: 1, maxLength: 70 }),
);

test.each([
  ["filesystem", "filesystem"],
  ["My Files", "My_Files"],
  ["_a__b.c-d _", "a_b_c-d"],
  ["Équipe", `quipe_${sixDigits("Équipe")}`],
  ["E\u0301quipe", `quipe_${sixDigits("Équipe")}`],
  ["文件", sixDigits("文件")],
  ["...", sixDigits("...")],
  ["a".repeat(32), "a".repeat(32)],
  ["a".repeat(33), `${"a".repeat(25)}_${sixDigits("a".repeat(33))}`],
])("the prefix of %s is %s", (name, prefix) => {
  expect(prefixOf(name)).toBe(prefix);
});

test("an alias stands in for the name", () => {
  expect(toolPrefixOf({ name: "anything", alias: "fs" })).toBe("fs");
});

test("a tool name that does not fit is adapted, and ends in its hash", () => {
  expect(prefixedName("s", "read_file")).toBe("s__read_file");
  expect(prefixedName("s", "a.b")).toBe(`s__a_b_${sixDigits("a.b")}`);
  expect(prefixedName("s", "x".repeat(80))).toBe(`s__${"x".repeat(54)}_${sixDigits("x".repeat(80))}`);
});

test("names are the same whatever their case or normal form", () => {
  expect(nameKey("Straße É")).toBe(nameKey("STRASSE e\u0301"));
});

test("every exposed name is legal, and no bare name could be a prefixed one", () => {
  fc.assert(
    fc.property(anyName, anyName, (server, tool) => {
      expect(prefixedName(prefixOf(server), tool)).toMatch(/^[A-Za-z0-9_-]{1,64}$/);
      expect(bareName(tool) ?? "none").toMatch(/^(?!.*__)[A-Za-z0-9_-]{1,64}$/);
    }),
    seeded,
  );
});

test("two names are equal only for the same prefix and the same tool", () => {
  const short = fc.string({ unit: fc.constantFrom("a", "_", "."), minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(short, short, short, short, (serverA, toolA, serverB, toolB) => {
      const [a, b] = [prefixOf(serverA), prefixOf(serverB)];
      expect(prefixedName(a, toolA) === prefixedName(b, toolB)).toBe(a === b && toolA === toolB);
    }),
    { ...seeded, numRuns: 20_000 },
  );
});
