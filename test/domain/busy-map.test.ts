import fc from "fast-check";
import { expect, test } from "vitest";
import { BusyMap } from "../../src/domain/busy-map.ts";

test("holds what a Map does, in the same order, through its moves to a new one", () => {
  const step = fc.record({ key: fc.nat(300), isSet: fc.boolean() });
  fc.assert(
    fc.property(fc.array(step, { minLength: 6000, maxLength: 8000 }), (steps) => {
      const [busy, plain] = [new BusyMap(), new Map()];
      for (const [index, { key, isSet }] of steps.entries()) {
        for (const map of [busy, plain]) isSet ? map.set(key, index) : map.delete(key);
      }
      expect([...busy.entries()]).toEqual([...plain]);
      expect(busy.size).toBe(plain.size);
    }),
    { seed: 20270104, numRuns: 10 },
  );
});
