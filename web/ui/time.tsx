import { type ReactNode, useEffect, useState } from "react";
import { useFormat } from "../text/format.ts";
import { useWords } from "../text/words.ts";

export function useNow(everyMs: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

export function RelativeTime({ time, otherwise }: { time: string | null; otherwise?: string }): ReactNode {
  const words = useWords();
  const format = useFormat();
  const now = useNow(30_000);
  if (time === null) return <span className="muted">{otherwise ?? words.never}</span>;
  return (
    <time className="muted" dateTime={time} title={format.time(time)}>
      {format.fromNow(time, now)}
    </time>
  );
}
