import { catalogue } from "./catalogue.ts";

const AGES: [Intl.RelativeTimeFormatUnit, number][] = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

class Format {
  private readonly plain: Intl.NumberFormat;
  private readonly short: Intl.NumberFormat;
  private readonly relative: Intl.RelativeTimeFormat;
  private readonly dates: Record<"full" | "day" | "hour" | "minute" | "second", Intl.DateTimeFormat>;

  constructor(locale: string) {
    this.plain = new Intl.NumberFormat(locale, { maximumFractionDigits: 1 });
    this.short = new Intl.NumberFormat(locale, { notation: "compact", maximumSignificantDigits: 2 });
    this.relative = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
    this.dates = {
      full: new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" }),
      day: new Intl.DateTimeFormat(locale, { month: "short", day: "numeric" }),
      hour: new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" }),
      minute: new Intl.DateTimeFormat(locale, { timeStyle: "short", hourCycle: "h23" }),
      second: new Intl.DateTimeFormat(locale, { timeStyle: "medium", hourCycle: "h23" }),
    };
  }

  readonly number = (value: number): string => this.plain.format(value);

  readonly roughly = (value: number): string => this.short.format(value);

  readonly duration = (ms: number): string =>
    ms < 1000 ? `${this.number(ms < 10 ? ms : Math.round(ms))} ms` : `${this.number(ms / 1000)} s`;

  readonly bytes = (count: number): string => (count < 1000 ? `${count} B` : `${this.number(count / 1000)} kB`);

  time(time: string | number, precision: keyof Format["dates"] = "full"): string {
    return this.dates[precision].format(new Date(time));
  }

  fromNow(time: string, now: number): string {
    const ms = Date.parse(time) - now;
    const [unit, size] = AGES.find(([, size]) => Math.abs(ms) >= size) ?? ["second", Number.POSITIVE_INFINITY];
    return this.relative.format(Math.round(ms / size), unit);
  }
}

export const useFormat = catalogue(new Format("en"), new Format("zh-CN"));
