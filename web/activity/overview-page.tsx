import "./activity.css";
import { ChartColumn } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { CallTally, CallTotals } from "../../src/domain/call-log.ts";
import { useAgents, useCallTotals } from "../api/queries.ts";
import { useFormat } from "../text/format.ts";
import { choicesByName, choicesOf, Segmented } from "../ui/controls.tsx";
import { Empty, Loaded } from "../ui/feedback.tsx";
import { Page } from "../ui/page.tsx";
import { Table } from "../ui/table.tsx";
import { useNow } from "../ui/time.tsx";
import { FilterSelect } from "./filter-select.tsx";
import { HourChart } from "./hour-chart.tsx";
import { useNames } from "./names.ts";
import { useActivityText } from "./text.ts";

const HOUR_MS = 3_600_000;
const PERIOD_HOURS = { day: 24, week: 7 * 24, month: 30 * 24 };
const BUSIEST_SHOWN = 8;

export function OverviewPage(): ReactNode {
  const text = useActivityText();
  const agents = useAgents();
  const [period, setPeriod] = useState<keyof typeof PERIOD_HOURS>("day");
  const [agentId, setAgentId] = useState("");
  const thisHour = Math.floor(useNow(60_000) / HOUR_MS);
  const firstHour = thisHour - PERIOD_HOURS[period] + 1;
  const hours = Array.from({ length: PERIOD_HOURS[period] }, (_, place) => (firstHour + place) * HOUR_MS);
  const totals = useCallTotals({ agentId, from: new Date(firstHour * HOUR_MS).toISOString() });

  const filters = (
    <>
      <FilterSelect
        label={text.agent}
        any={text.anyAgent}
        choices={choicesByName(agents.data)}
        value={agentId}
        onChange={setAgentId}
      />
      <Segmented label={text.period} choices={choicesOf(text.periods)} value={period} onChange={setPeriod} />
    </>
  );
  return (
    <Page title={text.overview} lead={text.overviewLead} actions={filters}>
      <Loaded query={totals}>{(data) => <Overview totals={data} hours={hours} />}</Loaded>
    </Page>
  );
}

function Overview({ totals, hours }: { totals: CallTotals; hours: number[] }): ReactNode {
  const text = useActivityText();
  const format = useFormat();
  const agentName = useNames(useAgents());
  if (totals.total.calls === 0) return <Empty icon={ChartColumn} title={text.noCalls} hint={text.noCallsHint} />;

  const byHour = new Map(totals.byTime.map((tally) => [Date.parse(tally.time), tally]));
  const hourly = (pick: (tally?: CallTally) => number | undefined): number[] =>
    hours.map((hour) => pick(byHour.get(hour)) ?? 0);
  return (
    <>
      <Figures total={totals.total} />
      <div className="halves">
        <HourChart
          title={text.callsChart}
          hours={hours}
          spell={format.number}
          series={[
            { title: text.calls, colour: "brand", values: hourly((tally) => tally?.calls) },
            { title: text.errors, colour: "danger", values: hourly((tally) => tally?.errors) },
          ]}
        />
        <HourChart
          title={text.latencyChart}
          hours={hours}
          spell={format.duration}
          series={[
            { title: text.slowest, colour: "pale", values: hourly((tally) => tally?.latencyMs?.p95) },
            { title: text.median, colour: "brand", values: hourly((tally) => tally?.latencyMs?.p50) },
          ]}
        />
        <Busiest
          title={text.busiestTools}
          rows={totals.byTool.map((row) => ({ ...row, id: row.tool ?? "", name: row.tool ?? text.unknownTools }))}
        />
        <Busiest
          title={text.busiestAgents}
          rows={totals.byAgent.map((row) => ({ ...row, id: row.agentId, name: agentName(row.agentId) }))}
        />
      </div>
    </>
  );
}

function Figures({ total: { calls, errors, latencyMs } }: { total: CallTally }): ReactNode {
  const text = useActivityText();
  const format = useFormat();
  const figures = [
    [text.calls, format.number(calls)],
    [text.errorRate, `${format.number((100 * errors) / calls)}%`],
    [text.median, latencyMs ? format.duration(latencyMs.p50) : "—"],
    [text.slowest, latencyMs ? format.duration(latencyMs.p95) : "—"],
  ];
  return (
    <dl className="figures">
      {figures.map(([label, value]) => (
        <div key={label} className="card padded">
          <dt className="muted small">{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Busiest({ title, rows }: { title: string; rows: (CallTally & { id: string; name: string })[] }): ReactNode {
  const text = useActivityText();
  const format = useFormat();
  return (
    <Table
      label={title}
      rows={rows.slice(0, BUSIEST_SHOWN)}
      columns={[
        { title, kind: "main", cell: ({ name }) => <code title={name}>{name}</code> },
        { title: text.calls, kind: "number", cell: ({ calls }) => format.number(calls) },
        { title: text.errors, kind: "number", cell: ({ errors }) => format.number(errors) },
        { title: "p95", kind: "number", cell: ({ latencyMs }) => (latencyMs ? format.duration(latencyMs.p95) : "—") },
      ]}
    />
  );
}
