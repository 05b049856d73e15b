import type { Figure } from "../harness/scenario.ts";

export const perSecond: Figure = { key: "perSecond", label: "requests/s", higherIsBetter: true };
export const cpu: Figure = { key: "cpu", label: "CPU µs" };
export const p99: Figure = { key: "p99", label: "p99 µs" };

export function timesBestPeer(factor: number, figure: Figure): Figure {
  return { ...figure, target: { timesBestPeer: factor } };
}
