import { collectDefaultMetrics, type Metric, Registry } from "prom-client";
import { BUCKETS_PER_DOUBLING, boundMsOf, sumOf, type Tally } from "./tally.ts";

/** The histogram's bounds are every eighth of a tally's: from 0.25 ms to 262 s, each four times the last. */
const SHOWN_BUCKETS = Array.from({ length: 11 }, (_, index) => (index + 1) * 2 * BUCKETS_PER_DOUBLING);
/** Gauges whose names say that they are counters, which Prometheus's own check refuses. */
const MISNAMED = ["nodejs_active_handles_total", "nodejs_active_requests_total", "nodejs_active_resources_total"];

/** The hub as it stands, with servers and agents under their names. */
export interface Readings {
  callsByServer: [name: string, tally: Tally][];
  callsByAgent: [name: string, tally: Tally][];
  servers: { name: string; isUp: boolean; tools: number; heldTools: number }[];
  callsInFlight: number;
  waitingApprovals: number;
  lostCalls: number;
  lostPayloads: number;
}

interface Sample {
  value: number;
  labels?: Record<string, string | number>;
  metricName?: string;
}

/** Writes readings in Prometheus's format. The counting is done elsewhere, so this is loaded at the first scrape. */
export class Metrics {
  private readonly process = new Registry();

  constructor() {
    collectDefaultMetrics({ register: this.process, eventLoopMonitoringPrecision: 50 });
    for (const name of MISNAMED) this.process.removeSingleMetric(name);
  }

  async respond(readings: Readings): Promise<Response> {
    const registry = Registry.merge([this.process]);
    const add = (type: string, name: string, help: string, values: Sample[]): void => {
      // The library's own classes can only be added to, one observation at a time.
      registry.registerMetric({ name, get: () => ({ type, name, help, values }) } as unknown as Metric);
    };
    const { callsByServer, callsByAgent, servers } = readings;
    const ofServers = (valueFor: (server: Readings["servers"][number]) => number): Sample[] =>
      servers.map((server) => ({ labels: { server: server.name }, value: valueFor(server) }));
    const duration = "toolyard_call_duration_seconds";

    add("counter", "toolyard_calls_total", "Tool calls by server.", byOutcome("server", callsByServer));
    add("counter", "toolyard_agent_calls_total", "Tool calls by agent.", byOutcome("agent", callsByAgent));
    add(
      "histogram",
      duration,
      "The time of calls that were sent.",
      callsByServer.flatMap(([server, tally]) => histogram(duration, server, tally)),
    );
    add("gauge", "toolyard_calls_in_flight", "Calls that have not ended.", [{ value: readings.callsInFlight }]);
    add("gauge", "toolyard_approvals_waiting", "Requests that wait for a person.", [
      { value: readings.waitingApprovals },
    ]);
    add(
      "gauge",
      "toolyard_server_up",
      "Whether an enabled server is connected or idle.",
      ofServers(({ isUp }) => Number(isUp)),
    );
    add(
      "gauge",
      "toolyard_server_tools",
      "The tools of an enabled server.",
      ofServers(({ tools }) => tools),
    );
    add(
      "gauge",
      "toolyard_server_held_tools",
      "Those held for review.",
      ofServers(({ heldTools }) => heldTools),
    );
    add("counter", "toolyard_log_lost_calls_total", "Calls that the log could not store.", [
      { value: readings.lostCalls },
    ]);
    add("counter", "toolyard_log_lost_payloads_total", "Payloads that it could not store.", [
      { value: readings.lostPayloads },
    ]);
    return new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } });
  }
}

function byOutcome(label: string, tallies: [string, Tally][]): Sample[] {
  return tallies.flatMap(([name, { outcomes }]) =>
    Object.entries(outcomes).map(([outcome, value]) => ({ labels: { [label]: name, outcome }, value })),
  );
}

function histogram(name: string, server: string, { buckets, totalMs }: Tally): Sample[] {
  const upTo = (le: number | string, counts: number[]): Sample => ({
    metricName: `${name}_bucket`,
    labels: { server, le },
    value: sumOf(counts),
  });
  return [
    ...SHOWN_BUCKETS.map((bucket) => upTo(boundMsOf(bucket) / 1000, buckets.slice(0, bucket + 1))),
    upTo("+Inf", buckets),
    { metricName: `${name}_sum`, labels: { server }, value: totalMs / 1000 },
    { metricName: `${name}_count`, labels: { server }, value: sumOf(buckets) },
  ];
}
