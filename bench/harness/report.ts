import { stripVTControlCharacters } from "node:util";
import type { Outcome } from "./compare.ts";
import { type Figure, Unsupported } from "./scenario.ts";
import { boundOf, medianOf, type Verdict } from "./verdicts.ts";

function formatNumber(value: number | undefined): string {
  if (value === undefined) return "-";
  const digits = Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };
  return value.toLocaleString("en-US", digits);
}

function describeFailure(failure: Error): string {
  const reason = stripVTControlCharacters(failure.message).replace(/\s+/g, " ").slice(0, 300);
  return `${failure instanceof Unsupported ? "cannot" : "failed"}: ${reason}`;
}

export function formatTable(figures: Figure[], outcomes: Outcome[]): string[] {
  const nameWidth = Math.max(...outcomes.map(({ contender }) => contender.name.length));
  const row = (name: string, cells: string[]): string => [name.padEnd(nameWidth), ...cells].join("   ");
  const cell = (text: string, { label }: Figure): string => text.padStart(Math.max(label.length, 9));

  const headings = figures.map((figure) => cell(figure.label, figure));
  const rows = outcomes.map((outcome) => {
    if (outcome.failure) return row(outcome.contender.name, [describeFailure(outcome.failure)]);
    const cells = figures.map((figure) => cell(formatNumber(medianOf(outcome, figure.key)), figure));
    return row(outcome.contender.name, [...cells, ...(outcome.profileFile ? [outcome.profileFile] : [])]);
  });
  return [row("", headings), ...rows];
}

function describeStanding({ figure: { target }, value, yardstick }: Verdict): string {
  if (!yardstick) return formatNumber(value);
  const ratio = `${formatNumber(value / yardstick.value)}× ${yardstick.name}`;
  return target && "limit" in target ? `${formatNumber(value)}, ${ratio}` : ratio;
}

function describeTarget({ figure: { target, higherIsBetter }, isMet }: Verdict): string {
  if (!target) return "";
  const bound = `${higherIsBetter ? "at least" : "at most"} ${formatNumber(boundOf(target))}`;
  const goal = `; target ${bound}${"limit" in target ? "" : "×"}`;
  if (isMet === undefined) return `${goal}: nothing to compare with`;
  return `${goal}: ${isMet ? "met" : "MISSED"}`;
}

export function formatVerdict(verdict: Verdict): string {
  return `${verdict.subject}, ${verdict.figure.label}: ${describeStanding(verdict)}${describeTarget(verdict)}`;
}
