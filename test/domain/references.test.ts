import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeReferences, expandReferences } from "../../src/domain/references.ts";

const variables: Record<string, string> = { HOME: "/home/me", api_key: "k", EMPTY: "", NESTED: "$HOME" };
const expand = (text: string) => expandReferences(text, (name) => variables[name]);

test.each([
  ["${HOME}/x", "/home/me/x"],
  ["$HOME/work", "/home/me/work"],
  ["--dir=$HOME", "--dir=/home/me"],
  ["$api_key", "k"],
  ["Bearer $api_key", "Bearer k"],
  ["a${api_key}b", "akb"],
  ["${UNSET:-a b}", "a b"],
  ["${EMPTY:-fallback}", "fallback"],
  ["${EMPTY}", ""],
  ["${NESTED}", "$HOME"],
  ["$$HOME", "$HOME"],
  ["$${HOME}", "${HOME}"],
  ["$$api_key", "$api_key"],
])("%s expands to %s", (text, expanded) => {
  expect(expand(text)).toBe(expanded);
});

test.each(["pa$$word", "abc$HOME", "é$HOME", "$2b$10$x", "x $api_key", "$", "${", "${not a name}", "5$"])(
  "%s is text",
  (text) => {
    expect(expand(text)).toBe(text);
  },
);

test("an unset name and the hub's own variables are refused by name", () => {
  expect(() => expand("${UNSET}")).toThrow(/UNSET is not set/);
  expect(() => expandReferences("${toolyard_secret_key:-x}", () => "secret")).toThrow(/belongs to the hub/);
});

test("any text comes back from being escaped and expanded", () => {
  const piece = fc.constantFrom("$", "$", "{", "}", ":-", "HOME", "a", "1", "_", " ", "Bearer ");
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 10 }), (text) => {
      expect(expand(escapeReferences(text))).toBe(text);
    }),
    { seed: 20270102, numRuns: 30_000 },
  );
});
