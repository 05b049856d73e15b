import { expect, test, vi } from "vitest";
import { crowd } from "./crowd.ts";
import { hubKills } from "./hub-kills.ts";
import { storm } from "./storm.ts";

// Short runs of `npm run chaos`. Its bounds on time and memory depend on the machine, and are not judged here.
vi.setConfig({ testTimeout: 180_000 });

test("a storm of faults and edits breaks no rule", async () => {
  const options = { seed: "1", seconds: 12, servers: 5, callers: 8, readTimeoutSeconds: 60, longestFreezeMs: 2000 };
  expect((await storm(options)).violations).toEqual([]);
});

test("SIGKILL during writes loses none, and leaves no process", async () => {
  expect((await hubKills({ seed: "1", kills: 3 })).violations).toEqual([]);
});

test("cached tools are listed while no server answers", async () => {
  expect((await crowd({ servers: 5 })).violations).toEqual([]);
});
