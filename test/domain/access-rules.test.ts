import fc from "fast-check";
import { expect, test } from "vitest";
import { AccessRules } from "../../src/domain/access-rules.ts";

const seeded = { seed: 20270102, numRuns: 3000 };
const serverId = fc.constantFrom("1", "2", null);
const toolName = fc.constantFrom("a", "b");
const options = fc.record(
  { enabled: fc.boolean(), approval: fc.boolean() },
  { requiredKeys: [], noNullPrototype: true },
);
const bindings = fc.uniqueArray(fc.record({ serverId, rawName: fc.option(toolName), options }), {
  selector: (binding) => `${binding.serverId} ${binding.rawName}`,
});

test("each option comes from the most specific binding that states it, and no binding means no tool", () => {
  fc.assert(
    fc.property(bindings, serverId, toolName, (all, server, tool) => {
      const covering = [
        [server, tool],
        [server, null],
        [null, null],
      ].flatMap(([id, name]) => all.filter((binding) => binding.serverId === id && binding.rawName === name));
      const stated = (option: "enabled" | "approval") => covering.find((one) => option in one.options)?.options[option];
      const granted = new AccessRules(all).forTool(server, tool);
      expect(granted !== undefined).toBe(covering.length > 0 && stated("enabled") !== false);
      if (granted) expect(granted.approval).toBe(stated("approval"));
    }),
    seeded,
  );
});

test("the order of bindings makes no difference", () => {
  fc.assert(
    fc.property(bindings, serverId, toolName, (all, server, tool) => {
      expect(new AccessRules(all.toReversed()).forTool(server, tool)).toEqual(
        new AccessRules(all).forTool(server, tool),
      );
    }),
    seeded,
  );
});

test("single tools never grant a server's prompts and resources", () => {
  expect(new AccessRules([{ serverId: "1", rawName: "a", options: {} }]).grantsServer("1")).toBe(false);
  expect(new AccessRules([{ serverId: "1", rawName: null, options: {} }]).grantsServer("1")).toBe(true);
});
