import fc from "fast-check";
import { expect, test } from "vitest";
import { RateWindow } from "../../src/oversight/rate-window.ts";

test("no minute holds more calls than the limit, and the time to try again is right", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 20 }), fc.array(fc.nat(5000), { size: "large" }), (limit, gaps) => {
      const window = new RateWindow();
      const taken: number[] = [];
      let now = 0;
      for (const gap of gaps) {
        now += gap;
        const wait = window.take(limit, now);
        if (wait > 0) {
          expect(taken.filter((time) => time > now - 61_000).length).toBeGreaterThanOrEqual(limit);
          expect(window.take(limit, now + wait - 1)).toBe(1);
          now += wait;
          expect(window.take(limit, now)).toBe(0);
        }
        taken.push(now);
        expect(taken.filter((time) => time > now - 60_000).length).toBeLessThanOrEqual(limit);
      }
    }),
    { seed: 3, numRuns: 15 },
  );
});
