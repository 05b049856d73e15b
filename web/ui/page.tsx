import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { useWords } from "../text/words.ts";

interface PageProps {
  title: string;
  lead?: ReactNode;
  parent?: { href: string; title: string };
  badges?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lead, parent, badges, actions, children }: PageProps): ReactNode {
  return (
    <div className="page">
      <title>{`${title} · Toolyard`}</title>
      <header className="page-header">
        <div className="page-heading">
          {parent && (
            <Link href={parent.href} className="page-parent">
              <ChevronLeft />
              {parent.title}
            </Link>
          )}
          <div className="row">
            <h1>{title}</h1>
            {badges}
          </div>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

interface SectionProps {
  title: string;
  hint?: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Section({ title, hint, actions, children }: SectionProps): ReactNode {
  return (
    <section className="stack">
      <div className="section-header">
        <div>
          <h2>{title}</h2>
          {hint && <p className="muted">{hint}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

interface Tab {
  href: string;
  title: string;
  count?: number;
}

export function Tabs({ tabs }: { tabs: Tab[] }): ReactNode {
  const words = useWords();
  const [location] = useLocation();
  return (
    <nav className="tabs" aria-label={words.sections}>
      {tabs.map(({ href, title, count }) => (
        <Link key={href} href={href} aria-current={location === href ? "page" : undefined}>
          {title}
          {Boolean(count) && <span className="badge">{count}</span>}
        </Link>
      ))}
    </nav>
  );
}

export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {facts
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
