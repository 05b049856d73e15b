import type { MeasuredProcess } from "./process.ts";

export interface Cost {
  wallMs: number;
  /** Includes the process's answer to one question about its CPU. */
  cpuMs: number;
}

export async function costOf(worker: MeasuredProcess, work: () => Promise<unknown>): Promise<Cost> {
  const cpuBefore = await worker.cpuMicroseconds();
  const start = performance.now();
  await work();
  return { wallMs: performance.now() - start, cpuMs: ((await worker.cpuMicroseconds()) - cpuBefore) / 1000 };
}
