import { parseArgs } from "node:util";
import { crowd } from "./crowd.ts";
import type { Findings } from "./findings.ts";
import { hubKills } from "./hub-kills.ts";
import { storm } from "./storm.ts";

const SHOWN_VIOLATIONS = 20;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    seconds: { type: "string", default: "300" },
    kills: { type: "string", default: "50" },
  },
});
const { seed } = values;

const TRIALS: Record<string, () => Promise<Findings>> = {
  // The longest freeze outlasts the read timeout and both probes, so that the hub has to act.
  storm: () =>
    storm({
      seed,
      seconds: Number(values.seconds),
      servers: 20,
      callers: 32,
      readTimeoutSeconds: 5,
      longestFreezeMs: 18_000,
    }),
  kills: () => hubKills({ seed, kills: Number(values.kills) }),
  crowd: () => crowd({ servers: 100 }),
};

function print({ violations, figures }: Findings) {
  for (const { name, value, unit, limit = Number.POSITIVE_INFINITY } of figures) {
    const verdict = value > limit ? `  OVER THE LIMIT OF ${limit}` : "";
    console.log(`  ${name}: ${Number(value.toFixed(unit === "%" ? 1 : 0))} ${unit}${verdict}`);
    if (verdict) process.exitCode = 1;
  }
  console.log(`  Broken rules: ${violations.length}`);
  for (const violation of violations.slice(0, SHOWN_VIOLATIONS)) console.log(`    ${violation}`);
  if (violations.length > 0) process.exitCode = 1;
}

for (const name of positionals.length > 0 ? positionals : Object.keys(TRIALS)) {
  const trial = TRIALS[name];
  if (!trial) throw new Error(`There is no trial ${name}. Choose from: ${Object.keys(TRIALS).join(", ")}.`);
  console.log(`${name}, seed ${seed}`);
  print(await trial());
}
