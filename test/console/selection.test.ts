import fc from "fast-check";
import { expect, test } from "vitest";
import { AccessRules } from "../../src/domain/access-rules.ts";
import { EVERYTHING, granted, type Selection, withGrant, withOption } from "../../web/agents/picker/selection.ts";

const SERVERS = ["1", "2"].map((serverId) => ({ name: `s${serverId}__*`, serverId, wildcards: ["*"] }));
const TOOLS = [
  { name: "current_time", serverId: null, wildcards: ["*"] },
  ...SERVERS.flatMap(({ name, serverId }) =>
    ["a", "b"].map((tool) => ({ name: name.replace("*", tool), serverId, wildcards: ["*", name] })),
  ),
];
const TARGETS = [EVERYTHING, ...SERVERS, ...TOOLS];
const SEEDED = { seed: 8, numRuns: 1000 };

const options = fc.record(
  { enabled: fc.boolean(), approval: fc.boolean(), returnDirect: fc.boolean() },
  { requiredKeys: [] },
);
const selections = fc
  .array(fc.tuple(fc.constantFrom(...TARGETS), options), { maxLength: 6 })
  .map((bound): Selection => new Map(bound.map(([{ name, serverId }, stated]) => [name, { serverId, ...stated }])));

/** What the hub gives for each tool once the selection is saved. */
function hubGives(selection: Selection) {
  const rules = new AccessRules(
    [...selection].map(([name, { serverId, ...options }]) => ({
      serverId,
      rawName: name.endsWith("*") ? null : name,
      options,
    })),
  );
  return TOOLS.map(({ serverId, name }) => effect(rules.forTool(serverId, name)));
}

const effect = (given?: { approval?: boolean; returnDirect?: boolean }) =>
  given && { approval: given.approval === true, returnDirect: given.returnDirect === true };

test("the picker shows exactly what the hub grants", () => {
  fc.assert(
    fc.property(selections, (selection) => {
      expect(TOOLS.map((tool) => effect(granted(selection, tool)))).toEqual(hubGives(selection));
    }),
    SEEDED,
  );
});

test("a click flips its own box, changes no tool outside it, and lifts no approval", () => {
  fc.assert(
    fc.property(selections, fc.constantFrom(...TARGETS), (before, target) => {
      const wasGranted = granted(before, target) !== undefined;
      const after = withGrant(before, target, !wasGranted);
      expect(granted(after, target) === undefined).toBe(wasGranted);
      const [was, is] = [hubGives(before), hubGives(after)];
      for (const [place, tool] of TOOLS.entries()) {
        if (tool !== target && !tool.wildcards.includes(target.name)) expect(is[place]).toEqual(was[place]);
        if (wasGranted && !was[place]) expect(is[place]).toBeUndefined();
        if (was[place]?.approval && is[place]) expect(is[place].approval).toBe(true);
      }
    }),
    SEEDED,
  );
});

test("a switch sets its option and grants or takes nothing", () => {
  fc.assert(
    fc.property(
      selections,
      fc.constantFrom(...TARGETS),
      fc.constantFrom("approval", "returnDirect"),
      (before, target, option) => {
        const was = granted(before, target);
        fc.pre(was !== undefined);
        const after = withOption(before, target, option, !was[option]);
        expect(effect(granted(after, target))).toEqual({ ...effect(was), [option]: !was[option] });
        expect(hubGives(after).map(Boolean)).toEqual(hubGives(before).map(Boolean));
      },
    ),
    SEEDED,
  );
});
