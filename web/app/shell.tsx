import { Inbox, LogOut, Menu } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Link, useLocation } from "wouter";
import { useQuickAction } from "../api/actions.ts";
import { useEvents } from "../api/events.ts";
import { useApprovals } from "../api/queries.ts";
import { SESSION_PATH } from "../api/query-client.ts";
import { request } from "../api/request.ts";
import { ButtonLink, IconButton } from "../ui/button.tsx";
import { Notice } from "../ui/feedback.tsx";
import { Identity } from "../ui/identity.tsx";
import logo from "./logo.svg";
import { Navigation } from "./navigation.tsx";
import { Pages } from "./pages.tsx";
import { PreferenceControls } from "./preference-controls.tsx";
import { useSession } from "./session.tsx";
import { useAppText } from "./text.ts";

export function Shell({ isSignedIn }: { isSignedIn: boolean }): ReactNode {
  const text = useAppText();
  const [location] = useLocation();
  const { isCutOff } = useEvents("/events", isSignedIn);
  const waiting = useApprovals().data?.length ?? 0;
  const main = useRef<HTMLElement>(null);
  const [isMenuOpen, setMenuOpen] = useState(false);

  // biome-ignore lint/correctness/useExhaustiveDependencies: it runs for each new location
  useEffect(() => {
    setMenuOpen(false);
    window.scrollTo(0, 0);
  }, [location]);

  return (
    <div className="shell">
      <header className="sidebar" data-open={isMenuOpen}>
        <button type="button" className="button skip-link" onClick={() => main.current?.focus()}>
          {text.skip}
        </button>
        <div className="sidebar-top">
          <Link href="/" className="brand">
            <img src={logo} alt="" width={26} height={26} />
            Toolyard
          </Link>
          <div className="row sidebar-toggles">
            {waiting > 0 && (
              <ButtonLink href="/approvals" variant="quiet" icon={Inbox} label={text.waitingCount(waiting)}>
                <span className="count">{waiting}</span>
              </ButtonLink>
            )}
            <IconButton
              icon={Menu}
              label={text.menu}
              aria-expanded={isMenuOpen}
              onClick={() => setMenuOpen(!isMenuOpen)}
            />
          </div>
        </div>
        <div className="sidebar-body">
          <Navigation waiting={waiting} />
          <PreferenceControls />
          <Account />
        </div>
      </header>
      <main ref={main} className="content" tabIndex={-1}>
        {isCutOff && isSignedIn && <Notice tone="warning">{text.cutOff}</Notice>}
        <Pages />
      </main>
    </div>
  );
}

function Account(): ReactNode {
  const text = useAppText();
  const { name, role } = useSession();
  // Reloading leaves nothing of the session in memory.
  const signOut = useQuickAction(() => request("DELETE", SESSION_PATH).then(() => window.location.reload()));
  return (
    <div className="account">
      <Identity name={name} detail={text.roles[role]} />
      <IconButton icon={LogOut} label={text.signOut} busy={signOut.isPending} onClick={() => signOut.mutate()} />
    </div>
  );
}
