import type { Outcome } from "./compare.ts";
import type { Figure, Target } from "./scenario.ts";
import { median } from "./statistics.ts";

/** How one figure of one subject stands against its yardstick and its target. */
export interface Verdict {
  subject: string;
  figure: Figure;
  value: number;
  yardstick?: Yardstick;
  /** Undefined where there is no target, or where its yardstick was not measured. */
  isMet?: boolean;
}

interface Yardstick {
  name: string;
  value: number;
}

export function medianOf({ runs, failure }: Outcome, key: string): number | undefined {
  const values = runs.flatMap((readings) => readings[key] ?? []);
  return failure || values.length === 0 ? undefined : median(values);
}

/** The limit, or the factor on the yardstick. */
export function boundOf(target: Target): number {
  if ("limit" in target) return target.limit;
  return "timesBestPeer" in target ? target.timesBestPeer : target.timesBaseline;
}

/** The baseline if the target names it, and otherwise the peer that is best at this figure. */
function yardstickFor({ key, target, higherIsBetter }: Figure, outcomes: Outcome[]): Yardstick | undefined {
  const baselineKey = target && "timesBaseline" in target ? (target.key ?? key) : undefined;
  const candidates = outcomes
    .filter(({ contender }) => contender.role === (baselineKey ? "baseline" : "peer"))
    .map((outcome) => ({ name: outcome.contender.name, value: medianOf(outcome, baselineKey ?? key) }))
    .filter((candidate): candidate is Yardstick => candidate.value !== undefined)
    .sort((a, b) => a.value - b.value);
  return candidates.at(higherIsBetter ? -1 : 0);
}

function meets({ target, higherIsBetter }: Figure, value: number, yardstick?: Yardstick): boolean | undefined {
  if (!target) return undefined;
  const unit = "limit" in target ? 1 : yardstick?.value;
  if (unit === undefined) return undefined;
  const threshold = boundOf(target) * unit;
  return higherIsBetter ? value >= threshold : value <= threshold;
}

export function judge(figures: Figure[], outcomes: Outcome[]): Verdict[] {
  const verdicts: Verdict[] = [];
  for (const outcome of outcomes.filter(({ contender }) => contender.role === "subject")) {
    for (const figure of figures) {
      const value = medianOf(outcome, figure.key);
      const yardstick = yardstickFor(figure, outcomes);
      if (value === undefined || !(yardstick || figure.target)) continue;
      const isMet = meets(figure, value, yardstick);
      verdicts.push({ subject: outcome.contender.name, figure, value, yardstick, isMet });
    }
  }
  return verdicts;
}
