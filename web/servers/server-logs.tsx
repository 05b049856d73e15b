import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import type { ServerLogEntry } from "../../src/domain/server.ts";
import { useEvents } from "../api/events.ts";
import { useServerLog } from "../api/queries.ts";
import { useFormat } from "../text/format.ts";
import { useHubText } from "../text/hub-text.ts";
import { Empty, Loaded } from "../ui/feedback.tsx";
import type { ServerProps } from "./server-parts.tsx";
import { useServerText } from "./text.ts";

export function ServerLogs({ server }: ServerProps): ReactNode {
  useEvents(`/events?logs=${server.id}`);
  return <Loaded query={useServerLog(server.id)}>{(entries) => <Log entries={entries} />}</Loaded>;
}

function Log({ entries }: { entries: ServerLogEntry[] }): ReactNode {
  const text = useServerText();
  const format = useFormat();
  const hubText = useHubText();
  if (entries.length === 0) return <Empty icon={ScrollText} title={text.noLogs} hint={text.noLogsHint} />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
    <div className="card log" role="log" aria-label={text.logs} tabIndex={0}>
      <ol>
        {entries.map(({ time, source, message }, place) => (
          <li key={place}>
            <time className="muted" dateTime={time} title={format.time(time)}>
              {format.time(time, "second")}
            </time>
            <span className="muted" data-source={source}>
              {source}
            </span>
            <span>{source === "hub" ? hubText(message) : message}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
