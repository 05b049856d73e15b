import fc from "fast-check";
import { expect, test } from "vitest";
import { argumentsOf, entriesOf, fieldsOf } from "../../web/tools/schema-fields.ts";

const SCHEMA = {
  type: "object",
  required: ["path"],
  properties: {
    path: { type: "string" },
    constructor: { anyOf: [{ type: "integer" }, { type: "null" }] },
    force: { type: ["boolean", "null"] },
    mode: { $ref: "#/$defs/Mode" },
    tags: { type: "array", items: { type: "string" } },
    range: { type: "object", required: ["from"], properties: { from: { type: "number" } } },
    extra: true,
  },
  $defs: { Mode: { enum: ["1", 1] } },
};

test("looks through nullable types and references to choose each control", () => {
  expect(fieldsOf(SCHEMA).map(({ kind }) => kind)).toEqual([
    "text",
    "number",
    "choice",
    "choice",
    "texts",
    "group",
    "json",
  ]);
});

test("leaves out what was left empty, unless it is required", () => {
  expect(Object.entries(argumentsOf(fieldsOf(SCHEMA), { tags: [], range: { from: "" }, force: "" }))).toEqual([
    ["path", ""],
  ]);
});

test("arguments come back from the form as they went in", () => {
  const args = fc.record(
    {
      path: fc.string(),
      force: fc.boolean(),
      mode: fc.constantFrom("1", 1),
      tags: fc.array(fc.string(), { minLength: 1 }),
      range: fc.record({ from: fc.integer() }),
      extra: fc.oneof(fc.string(), fc.array(fc.boolean()), fc.constant(null)),
    },
    { requiredKeys: ["path"] },
  );
  const fields = fieldsOf(SCHEMA);
  fc.assert(
    fc.property(args, (given) => void expect(argumentsOf(fields, entriesOf(fields, given))).toEqual(given)),
    { seed: 8 },
  );
});

test("a schema that refers to itself, or is nonsense, still gives a form", () => {
  const tree = {
    properties: { node: { $ref: "#/$defs/Node" } },
    $defs: { Node: { properties: { next: { $ref: "#/$defs/Node" } } } },
  };
  expect(fieldsOf(tree)).toMatchObject([{ kind: "group", fields: [{ kind: "group", fields: [{ kind: "json" }] }] }]);

  const keyword = fc.constantFrom("type", "anyOf", "$ref", "enum", "items", "properties", "required", "description");
  fc.assert(
    fc.property(fc.dictionary(keyword, fc.jsonValue()), (property) => {
      expect(fieldsOf({ properties: { odd: property } })).toHaveLength(1);
    }),
    { seed: 8, numRuns: 500 },
  );
});
