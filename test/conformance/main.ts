// Runs the official conformance suite against the built hub. The last line gives passed over scored for each set.
import { Command, Option } from "commander";
import { runClientSet } from "./client-set.ts";
import { type FixtureOptions, runServerSet } from "./server-set.ts";
import { type Role, Suite } from "./suite.ts";
import { hasPassed, score, type Verdict } from "./verdict.ts";

interface ScenarioSet {
  role: Role;
  revision: string;
  /** Scenarios that the suite does not score and the hub must pass all the same. */
  unscored: string[];
}

interface Options extends FixtureOptions {
  role?: Role;
  revision?: string;
  only: string;
}

const SETS: ScenarioSet[] = [
  {
    role: "server",
    revision: "2026-07-28",
    unscored: ["http-header-validation", "http-custom-header-server-validation"],
  },
  { role: "server", revision: "2025-11-25", unscored: [] },
  { role: "client", revision: "2026-07-28", unscored: ["auth/client-credentials-basic"] },
  { role: "client", revision: "2025-11-25", unscored: [] },
];

function readOptions(): Options {
  return new Command("npm run conformance --")
    .addOption(new Option("--role <role>", "test the hub in one role").choices(["server", "client"]))
    .addOption(new Option("--revision <date>", "test one revision").choices(["2026-07-28", "2025-11-25"]))
    .option("--only <text>", "judge only the scenarios whose names hold this", "")
    .addOption(
      new Option("--era <era>", "what the fixture speaks").choices(["both", "modern", "legacy"]).default("both"),
    )
    .option("--stdio", "connect the hub to the fixture over stdio")
    .addOption(
      new Option("--direct", "test the fixture without the hub").implies({ role: "server" }).conflicts("stdio"),
    )
    .parse()
    .opts<Options>();
}

async function runSet(suite: Suite, { role, revision, unscored }: ScenarioSet, options: Options): Promise<Verdict[]> {
  const all = [...(await suite.scoredScenarios(role, revision)), ...unscored];
  const scenarios = all.filter((scenario) => scenario.includes(options.only));
  if (scenarios.length === 0) return [];
  if (role === "server") return runServerSet(suite, revision, scenarios, options);
  return runClientSet(suite, revision, scenarios);
}

/** Prints how a set went, and returns its score. */
function report({ role, revision, unscored }: ScenarioSet, verdicts: Verdict[]): string {
  const scored = verdicts.filter(({ scenario }) => !unscored.includes(scenario));
  const others = verdicts.filter(({ scenario }) => unscored.includes(scenario));
  console.log(`As a ${role}, ${revision}: ${score(scored)}${others.length > 0 ? `, unscored ${score(others)}` : ""}`);
  for (const { scenario, complaints } of verdicts.filter((verdict) => !hasPassed(verdict))) {
    console.log(`  ${scenario}`);
    for (const complaint of complaints) console.log(`    ${complaint}`);
  }
  return score(scored);
}

async function main(): Promise<void> {
  const options = readOptions();
  const suite = await Suite.provide();
  const verdicts: Verdict[] = [];
  const scores: string[] = [];
  for (const set of SETS) {
    if (options.role && options.role !== set.role) continue;
    if (options.revision && options.revision !== set.revision) continue;
    const ofSet = await runSet(suite, set, options);
    scores.push(report(set, ofSet));
    verdicts.push(...ofSet);
  }
  if (verdicts.length === 0) throw new Error(`No scenario's name holds "${options.only}".`);
  console.log(scores.join(" "));
  if (!verdicts.every(hasPassed)) process.exitCode = 1;
}

await main();
