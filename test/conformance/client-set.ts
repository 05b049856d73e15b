import { availableParallelism } from "node:os";
import type { Suite } from "./suite.ts";
import { hasPassed, judge, type Verdict } from "./verdict.ts";

// The suite hands this to a shell, in this folder.
const DRIVER = `"${process.execPath}" --import tsx driver/main.ts`;
const DRIVER_TIMEOUT_MS = 60_000;

/**
 * Runs client scenarios a few at a time. Given a whole set, the suite would start every driver and hub at once,
 * and would overlook a driver that fails.
 */
export async function runClientSet(suite: Suite, revision: string, scenarios: string[]): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  const waiting = scenarios.entries();
  async function work(): Promise<void> {
    for (const [index, scenario] of waiting) verdicts[index] = await runScenario(suite, revision, scenario);
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return verdicts;
}

async function runScenario(suite: Suite, revision: string, scenario: string): Promise<Verdict> {
  // An extension's scenario belongs to no revision, and is skipped unless forced.
  const selection = ["--scenario", scenario, "--spec-version", revision, "--force"];
  const run = await suite.run("client", ["--command", DRIVER, "--timeout", `${DRIVER_TIMEOUT_MS}`, ...selection]);
  const verdict = judge(scenario, run);
  if (run.succeeded && hasPassed(verdict)) return verdict;

  const driver = run.errorOutput.trim() || "It reported no error.";
  return { scenario, complaints: [`Driver: ${driver}`, ...verdict.complaints] };
}
