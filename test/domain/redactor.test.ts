import fc from "fast-check";
import { expect, test } from "vitest";
import { Redactor } from "../../src/domain/redactor.ts";

function clean(secret: string, text: string) {
  const redactor = new Redactor();
  redactor.add(secret);
  return redactor.clean(text);
}

test.each([
  ["a query", "pass word!", "pass+word%21"],
  ["a path", "pass word!", "pass%20word!"],
  ["JSON from Python", "contraseña😀", "contrase\\u00f1a\\ud83d\\ude00"],
  ["JSON from Go", "this&<that>", "this\\u0026\\u003cthat\\u003e"],
  ["JSON from Python in a result's text", "contraseña", "contrase\\\\u00f1a"],
])("a secret is known as it stands in %s", (_, secret, spelling) => {
  expect(clean(secret, `(${spelling})`)).toBe("(****)");
});

test("any secret is taken out of JSON in a result's text", () => {
  const result = (key: string) => JSON.stringify({ text: JSON.stringify({ key }) });
  const pieces = fc.array(fc.oneof(fc.constantFrom('"', "\\", "\n", "\ud800"), fc.string({ unit: "binary" })));
  const property = fc.property(pieces, (middle) => {
    const secret = `sk-${middle.join("")}-end`;
    expect(clean(secret, result(secret))).toBe(result("****"));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
