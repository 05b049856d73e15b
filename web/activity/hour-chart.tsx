import { type PointerEvent, type ReactNode, useState } from "react";
import { useFormat } from "../text/format.ts";
import { useActivityText } from "./text.ts";

interface Series {
  title: string;
  /** One for each hour. */
  values: number[];
  colour: "pale" | "brand" | "danger";
}

interface HourChartProps {
  title: string;
  hours: number[];
  /** Each is drawn in front of the one before it, so the largest comes first. */
  series: Series[];
  spell(value: number): string;
}

const TIME_LABELS = 4;
const BAR_WIDTH = 0.72;

export function HourChart({ title, hours, series, spell }: HourChartProps): ReactNode {
  const text = useActivityText();
  const format = useFormat();
  const [pointed, setPointed] = useState<number>();
  const top = roundedUp(Math.max(...series.flatMap(({ values }) => values)));
  const precision = hours.length > 48 ? "day" : "minute";
  const labelled = Array.from({ length: TIME_LABELS }, (_, step) => Math.floor((step * hours.length) / TIME_LABELS));
  const summary = series.map((one) => text.peak(one.title, spell(Math.max(...one.values)))).join(". ");

  const point = ({ clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    setPointed(Math.max(0, Math.min(hours.length - 1, Math.floor(((clientX - left) / width) * hours.length))));
  };

  return (
    <figure className="card padded chart">
      <figcaption>
        <div className="row">
          <h2>{title}</h2>
          {pointed !== undefined && (
            <span className="muted small push">{format.time(hours[pointed] ?? 0, "hour")}</span>
          )}
        </div>
        <div className="chart-legend">
          {series.map((one) => (
            <span key={one.title} data-colour={one.colour}>
              {one.title}
              {pointed !== undefined && <strong>{spell(one.values[pointed] ?? 0)}</strong>}
            </span>
          ))}
        </div>
      </figcaption>
      <div className="chart-scale" aria-hidden>
        <span>{spell(top)}</span>
        <span>{spell(top / 2)}</span>
        <span>0</span>
      </div>
      <svg
        viewBox={`0 0 ${hours.length} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label={summary}
        onPointerMove={point}
        onPointerLeave={() => setPointed(undefined)}
      >
        <path className="chart-grid" d={`M0 0H${hours.length}M0 .5H${hours.length}M0 1H${hours.length}`} />
        {pointed !== undefined && <rect className="chart-pointer" x={pointed} width={1} height={1} />}
        {series.map((one) => (
          <path key={one.title} data-colour={one.colour} d={bars(one.values, top)} />
        ))}
      </svg>
      <div className="chart-times" aria-hidden>
        {labelled.map((place) => (
          <span key={place}>{format.time(hours[place] ?? 0, precision)}</span>
        ))}
      </div>
    </figure>
  );
}

function bars(values: number[], top: number): string {
  const gap = (1 - BAR_WIDTH) / 2;
  return values.map((value, place) => `M${place + gap} 1V${1 - value / top}h${BAR_WIDTH}V1z`).join("");
}

/** The next round number whose half is round too. */
function roundedUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 2)));
  const multiple = [2, 4, 6, 8].find((candidate) => candidate * unit >= value) ?? 10;
  return multiple * unit;
}
