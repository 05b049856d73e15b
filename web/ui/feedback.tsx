import { CircleAlert, CircleCheck, Info, type LucideIcon, SearchX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { isRefusal } from "../api/request.ts";
import { useErrorText } from "../text/hub-text.ts";
import { useWords } from "../text/words.ts";
import type { Tone } from "./badge.tsx";
import { Button, Spinner } from "./button.tsx";

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface NoticeProps {
  tone: Tone;
  title?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone, title, action, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === "danger" ? "alert" : "status"}>
      <Icon />
      <div className="notice-text">
        {title && <strong>{title}</strong>}
        {children}
      </div>
      {action}
    </div>
  );
}

export function Failure({ error, action }: { error: Error | null; action?: ReactNode }): ReactNode {
  const errorText = useErrorText();
  if (!error) return null;
  return (
    <Notice tone="danger" action={action}>
      {errorText(error)}
    </Notice>
  );
}

export function Waiting({ children }: { children?: ReactNode }): ReactNode {
  const words = useWords();
  return (
    <div className="waiting" role="status">
      <Spinner />
      {children ?? words.loading}
    </div>
  );
}

type Pending = { error: Error | null; refetch(): unknown };

interface LoadedProps<Data> {
  query: Pending & { data: Data | undefined };
  children(data: Data): ReactNode;
}

/** Data that has arrived once stays on screen when reading it again fails, so that nothing typed is lost. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  const isDeleted = isRefusal(query.error, 404);
  return query.data === undefined || isDeleted ? <NotLoaded query={query} /> : children(query.data);
}

export function NotLoaded({ query }: { query: Pending }): ReactNode {
  const words = useWords();
  if (!query.error) return <Waiting />;
  return <Failure error={query.error} action={<Button onClick={() => query.refetch()}>{words.retry}</Button>} />;
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  hint?: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, hint, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <strong>{title}</strong>
      {hint && <p>{hint}</p>}
      {children && <div className="row">{children}</div>}
    </div>
  );
}

export function NoMatch(): ReactNode {
  const words = useWords();
  return <Empty icon={SearchX} title={words.noMatch} hint={words.noMatchHint} />;
}
