import {
  Bot,
  ChartColumn,
  Cpu,
  History,
  Inbox,
  KeyRound,
  Play,
  ScrollText,
  Server,
  SquareTerminal,
} from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { useCanApprove, useIsAdmin } from "./session.tsx";
import { useAppText } from "./text.ts";

const GROUPS = [
  { group: "tools", pages: ["servers", "acp", "try"] },
  { group: "agents", pages: ["agents", "providers"] },
  { group: "activity", pages: ["overview", "calls", "approvals"] },
  { group: "hub", pages: ["tokens", "changes"] },
] as const;

const ICONS = {
  servers: Server,
  acp: SquareTerminal,
  try: Play,
  agents: Bot,
  providers: Cpu,
  overview: ChartColumn,
  calls: ScrollText,
  approvals: Inbox,
  tokens: KeyRound,
  changes: History,
};

type PageName = keyof typeof ICONS;

export function Navigation({ waiting }: { waiting: number }): ReactNode {
  const text = useAppText();
  const isAdmin = useIsAdmin();
  const isAllowed: Partial<Record<PageName, boolean>> = { try: isAdmin, tokens: isAdmin, approvals: useCanApprove() };
  return (
    <nav className="navigation" aria-label={text.navigation}>
      {GROUPS.map(({ group, pages }) => (
        <div key={group}>
          <p>{text.groups[group]}</p>
          {pages
            .filter((page) => isAllowed[page] ?? true)
            .map((page) => (
              <PageLink key={page} page={page} count={page === "approvals" ? waiting : 0} />
            ))}
        </div>
      ))}
    </nav>
  );
}

function PageLink({ page, count }: { page: PageName; count: number }): ReactNode {
  const text = useAppText();
  const [location] = useLocation();
  const Icon = ICONS[page];
  return (
    <Link href={`/${page}`} aria-current={location.split("/")[1] === page ? "page" : undefined}>
      <Icon />
      {text.pages[page]}
      {count > 0 && <span className="count push">{count}</span>}
    </Link>
  );
}
