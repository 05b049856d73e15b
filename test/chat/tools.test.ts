import fc from "fast-check";
import { expect, test } from "vitest";
import { outputOf } from "../../src/chat/tools/output.ts";
import { adaptSchema } from "../../src/chat/tools/schemas.ts";
import { ToolNames } from "../../src/chat/tools/tool-names.ts";
import { bareName, isExposedName, prefixedName } from "../../src/domain/names.ts";
import { encodeFields } from "../../src/protocol/raw-json.ts";

const SEEDED = { seed: 8, numRuns: 500 };

test("however the tools change, each has one legal name, and no name comes to mean another", () => {
  const tool = fc
    .record({
      server: fc.nat(3),
      prefix: fc.constantFrom("a", "b"),
      rawName: fc.constantFrom("read", "read_2", "a__read", "读", "x".repeat(70)),
      isBare: fc.boolean(),
    })
    .map(({ server, prefix, rawName, isBare }) => {
      const shortName = bareName(rawName);
      return {
        id: `${server}/${rawName}`,
        prefix,
        shortName,
        name: (isBare && shortName) || prefixedName(prefix, rawName),
      };
    });
  const offer = fc.uniqueArray(tool, { comparator: (a, b) => a.id === b.id || a.name === b.name });
  fc.assert(
    fc.property(fc.array(offer), (offers) => {
      const history: any[] = [];
      const meant = new Map<string, string>();
      for (const tools of offers) {
        const names = new ToolNames(history);
        const named = names.assign(tools);
        history.push({ kind: "model", names: names.takeUnsaved() });
        expect([...named.values()]).toEqual(tools);
        for (const [name, { id }] of named) {
          expect([isExposedName(name), meant.get(name) ?? id]).toEqual([true, id]);
          meant.set(name, id);
        }
      }
    }),
    SEEDED,
  );
});

test("alternatives at the top of a schema become one object", () => {
  const branch = (kind: string, own: string) => ({
    properties: { kind: { const: kind }, [own]: { type: "string" } },
    required: ["kind", own],
  });
  const $defs = { link: branch("link", "url") };
  const schema = { type: "object", oneOf: [branch("file", "path"), { $ref: "#/$defs/link" }], $defs };
  expect(adaptSchema(schema, "anthropic").schema).toEqual({
    type: "object",
    properties: {
      kind: { anyOf: [{ const: "file" }, { const: "link" }] },
      path: { type: "string" },
      url: { type: "string" },
    },
    required: ["kind"],
    $defs,
  });
});

test("keywords are mended, but not parameters or values that are spelled like them", () => {
  const properties = {
    $schema: { type: "string", required: true, default: { $schema: 1 } },
    list: { type: ["array", "null"] },
    pair: { type: "array", items: [{ type: "number" }, true] },
  };
  expect(adaptSchema({ $schema: "draft", type: "object", properties }, "openai-compatible").schema).toEqual({
    type: "object",
    properties: {
      $schema: { type: "string", default: { $schema: 1 } },
      list: { type: ["array", "null"], items: {} },
      pair: { type: "array", prefixItems: [{ type: "number" }, {}], items: {} },
    },
  });
});

test("any schema gives a plain object", () => {
  const keyword = fc.constantFrom("properties", "required", "anyOf", "allOf", "items", "$ref", "$defs", "type", "a");
  const key = { key: keyword, values: [keyword, fc.constantFrom("#/$defs/a", true, null)], maxDepth: 5 };
  fc.assert(
    fc.property(fc.object(key), (input) => {
      const { schema } = adaptSchema(input, "anthropic");
      expect(schema).toMatchObject({ type: "object", properties: {} });
      expect(Object.keys(schema).filter((name) => /Of$|\$ref/.test(name))).toEqual([]);
    }),
    SEEDED,
  );
});

test("a result's blocks become text, and structured content stands in where there is none", () => {
  const textOf = (result: object) => outputOf(encodeFields(result)).text;
  const audio = { type: "audio", mimeType: "audio/wav", data: "AAAA" };
  const resource = { type: "resource", resource: { uri: "a:b", text: "Inside" } };
  expect(textOf({ content: [resource, audio], structuredContent: {} })).toBe(
    "Inside\n[Left out, because of its type or size: audio, audio/wav]",
  );
  expect(textOf({ content: [], structuredContent: { é: 1 } })).toBe('{"é":1}');
});
