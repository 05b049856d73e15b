import type { Run } from "./suite.ts";

export interface Verdict {
  scenario: string;
  /** Empty if the scenario passed. */
  complaints: string[];
}

/** Warnings count as failures: they mark a broken SHOULD, and some scenarios have no other way to complain. */
export function judge(scenario: string, run: Run): Verdict {
  const checks = run.checks.get(scenario) ?? [];
  if (checks.length === 0) return { scenario, complaints: ["The suite made no checks."] };

  const complaints = checks
    .filter(({ status }) => status === "FAILURE" || status === "WARNING")
    .map(({ id, status, description, errorMessage }) => `${status} ${id}: ${errorMessage ?? description}`);
  return { scenario, complaints: [...new Set(complaints)] };
}

export function hasPassed({ complaints }: Verdict): boolean {
  return complaints.length === 0;
}

export function score(verdicts: Verdict[]): string {
  return `${verdicts.filter(hasPassed).length}/${verdicts.length}`;
}
