import { catalogue } from "./catalogue.ts";

const AGES: [Intl.RelativeTimeFormatUnit, number][] = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

const PRECISIONS = {
  full: { dateStyle: "medium", timeStyle: "medium" },
  day: { month: "short", day: "numeric" },
  hour: { dateStyle: "medium", timeStyle: "short" },
  minute: { timeStyle: "short" },
  second: { timeStyle: "medium" },
} as const;

type Precision = keyof typeof PRECISIONS;

class Format {
  private readonly plain: Intl.NumberFormat;
  private readonly short: Intl.NumberFormat;
  private readonly relative: Intl.RelativeTimeFormat;
  /** Each is made on first use, because that takes milliseconds. */
  private readonly dates: Partial<Record<Precision, Intl.DateTimeFormat>> = {};

  constructor(private readonly locale: string) {
    this.plain = new Intl.NumberFormat(locale, { maximumFractionDigits: 1 });
    this.short = new Intl.NumberFormat(locale, { notation: "compact", maximumSignificantDigits: 2 });
    this.relative = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  }

  readonly number = (value: number): string => this.plain.format(value);

  readonly roughly = (value: number): string => this.short.format(value);

  readonly duration = (ms: number): string =>
    ms < 1000 ? `${this.number(ms < 10 ? ms : Math.round(ms))} ms` : `${this.number(ms / 1000)} s`;

  bytes(count: number): string {
    if (count < 1000) return `${count} B`;
    return count < 1e6 ? `${this.number(count / 1e3)} kB` : `${this.number(count / 1e6)} MB`;
  }

  time(time: string | number, precision: Precision = "full"): string {
    this.dates[precision] ??= new Intl.DateTimeFormat(this.locale, { ...PRECISIONS[precision], hourCycle: "h23" });
    return this.dates[precision].format(new Date(time));
  }

  fromNow(time: string, now: number): string {
    const ms = Date.parse(time) - now;
    const [unit, size] = AGES.find(([, size]) => Math.abs(ms) >= size) ?? ["second", Number.POSITIVE_INFINITY];
    return this.relative.format(Math.round(ms / size), unit);
  }
}

export const useFormat = catalogue(new Format("en"), new Format("zh-CN"));
