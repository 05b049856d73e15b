import { setTimeout as sleep } from "node:timers/promises";

/** A measurement and its bound. It depends on the machine, so only the command judges it. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  limit?: number;
}

export interface Findings {
  /** Broken rules, which no slowness excuses. */
  violations: string[];
  figures: Figure[];
}

/** Whether the condition came true in time. */
export async function comesTrue(condition: () => unknown, timeoutMs = 60_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(20)) {
    if (await condition()) return true;
  }
  return false;
}
