import { collectDefaultMetrics, type Metric, Registry } from "prom-client";
import { BUCKETS_PER_DOUBLING, boundMsOf, type Outcomes, sumOf, type Tally } from "./tally.ts";

const DURATION = "toolyard_call_duration_seconds";
/** The histogram's bounds are every eighth of a tally's: from 0.25 ms to 262 s, each four times the last. */
const SHOWN_BUCKETS = Array.from({ length: 11 }, (_, index) => (index + 1) * 2 * BUCKETS_PER_DOUBLING);
/** Gauges whose names say that they are counters, which Prometheus's own check refuses. */
const MISNAMED = ["nodejs_active_handles_total", "nodejs_active_requests_total", "nodejs_active_resources_total"];

/** The hub as it stands, with servers and agents under their names. */
export interface Readings {
  callsByServer: [name: string, tally: Tally][];
  callsByAgent: [name: string, outcomes: Outcomes][];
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

interface Family {
  type: "counter" | "gauge" | "histogram";
  name: string;
  help: string;
  values: Sample[];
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
    for (const family of [...callFamilies(readings), ...serverFamilies(readings), ...oversightFamilies(readings)]) {
      // The library's own classes can only be added to, one observation at a time.
      registry.registerMetric({ name: family.name, get: () => family } as unknown as Metric);
    }
    return new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } });
  }
}

function callFamilies({ callsByServer, callsByAgent, callsInFlight }: Readings): Family[] {
  const ofServers = callsByServer.flatMap(([server, { outcomes }]) => byOutcome({ server }, outcomes));
  const ofAgents = callsByAgent.flatMap(([agent, outcomes]) => byOutcome({ agent }, outcomes));
  const durations = callsByServer.flatMap(([server, tally]) => histogram(server, tally));
  return [
    counter("toolyard_calls_total", "Tool calls by server.", ofServers),
    counter("toolyard_agent_calls_total", "Tool calls by agent.", ofAgents),
    { type: "histogram", name: DURATION, help: "The time of calls that were sent.", values: durations },
    gauge("toolyard_calls_in_flight", "Calls that have not ended.", [{ value: callsInFlight }]),
  ];
}

function serverFamilies({ servers }: Readings): Family[] {
  const ofEach = (reading: "isUp" | "tools" | "heldTools"): Sample[] =>
    servers.map((server) => ({ labels: { server: server.name }, value: Number(server[reading]) }));
  return [
    gauge("toolyard_server_up", "Whether an enabled server is connected or idle.", ofEach("isUp")),
    gauge("toolyard_server_tools", "The tools of an enabled server.", ofEach("tools")),
    gauge("toolyard_server_held_tools", "Those held for review.", ofEach("heldTools")),
  ];
}

function oversightFamilies({ waitingApprovals, lostCalls, lostPayloads }: Readings): Family[] {
  return [
    gauge("toolyard_approvals_waiting", "Requests that wait for a person.", [{ value: waitingApprovals }]),
    counter("toolyard_log_lost_calls_total", "Calls that the log could not store.", [{ value: lostCalls }]),
    counter("toolyard_log_lost_payloads_total", "Payloads that it could not store.", [{ value: lostPayloads }]),
  ];
}

function counter(name: string, help: string, values: Sample[]): Family {
  return { type: "counter", name, help, values };
}

function gauge(name: string, help: string, values: Sample[]): Family {
  return { type: "gauge", name, help, values };
}

function byOutcome(labels: Sample["labels"], outcomes: Outcomes): Sample[] {
  return Object.entries(outcomes).map(([outcome, value]) => ({ labels: { ...labels, outcome }, value }));
}

function histogram(server: string, { buckets, totalMs }: Tally): Sample[] {
  const upTo = (le: number | string, counts: number[]): Sample => ({
    metricName: `${DURATION}_bucket`,
    labels: { server, le },
    value: sumOf(counts),
  });
  return [
    ...SHOWN_BUCKETS.map((bucket) => upTo(boundMsOf(bucket) / 1000, buckets.slice(0, bucket + 1))),
    upTo("+Inf", buckets),
    { metricName: `${DURATION}_sum`, labels: { server }, value: totalMs / 1000 },
    { metricName: `${DURATION}_count`, labels: { server }, value: sumOf(buckets) },
  ];
}
