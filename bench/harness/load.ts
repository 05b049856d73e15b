import { withDeadline } from "./deadline.ts";
import type { MeasuredProcess } from "./process.ts";
import type { Readings, Trial } from "./scenario.ts";
import { percentile } from "./statistics.ts";

/** Makes one request, and fails unless the reply is right. Each request of a load has its own serial number. */
export type Operation = (serial: number) => Promise<void>;

export interface Load {
  atOnce: number;
  /** The load ends when the time is up or the count is reached. */
  seconds: number;
  count?: number;
}

const patienceSeconds = 30;
// However short the runs, V8 needs about this long to optimise a gateway's call path.
const warmUpSeconds = 3;

/** Returns each request's latency in microseconds. The first wrong reply ends the load. */
export async function applyLoad(operation: Operation, { atOnce, seconds, count = Infinity }: Load): Promise<number[]> {
  const latencies: number[] = [];
  let end = performance.now() + seconds * 1000;
  let started = 0;

  async function keepRequesting(): Promise<void> {
    let now = performance.now();
    while (now < end && started < count) {
      const start = now;
      await operation(started++);
      now = performance.now();
      latencies.push((now - start) * 1000);
    }
  }

  try {
    await withDeadline(seconds + patienceSeconds, Promise.all(Array.from({ length: atOnce }, keepRequesting)));
  } finally {
    end = 0;
  }
  return latencies;
}

/** The processes whose CPU per request is read, each under its figure's key. */
type CpuFigures = { cpu: MeasuredProcess } & Record<string, MeasuredProcess>;

/** Reads `perSecond`, `p50` and `p99`, and the CPU of each process. Times are in microseconds. */
async function measureLoad(operation: Operation, load: Load, processes: CpuFigures): Promise<Readings> {
  const readCpu = (): Promise<number[]> => Promise.all(Object.values(processes).map((each) => each.cpuMicroseconds()));

  // With a lead-in, the run inherits as much deferred work (garbage, a batch of log rows) as it leaves behind.
  await applyLoad(operation, { ...load, seconds: load.seconds / 4 });
  const cpuBefore = await readCpu();
  const start = performance.now();
  const latencies = await applyLoad(operation, load);
  const elapsedSeconds = (performance.now() - start) / 1000;
  const cpuAfter = await readCpu();

  const readings: Readings = {
    perSecond: latencies.length / elapsedSeconds,
    p50: percentile(latencies, 50),
    p99: percentile(latencies, 99),
  };
  for (const [index, key] of Object.keys(processes).entries()) {
    readings[key] = (Number(cpuAfter[index]) - Number(cpuBefore[index])) / latencies.length;
  }
  return readings;
}

export async function loadTrial(operation: Operation, load: Load, processes: CpuFigures): Promise<Trial> {
  // A gateway that cannot do the work at all is found out by one request, before it gets many.
  await applyLoad(operation, { ...load, count: 1 });
  await applyLoad(operation, { ...load, seconds: Math.max(load.seconds, warmUpSeconds) });
  return { gateway: processes.cpu, run: () => measureLoad(operation, load, processes) };
}
