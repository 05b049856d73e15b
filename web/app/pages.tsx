import { Compass, TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Redirect, Route, Switch, useLocation } from "wouter";
import { AcpPage } from "../acp/acp-page.tsx";
import { EditEndpointPage, EndpointPage } from "../acp/endpoint-page.tsx";
import { ApprovalsPage } from "../activity/approvals.tsx";
import { CallsPage } from "../activity/calls-page.tsx";
import { OverviewPage } from "../activity/overview-page.tsx";
import { ChangesPage } from "../admin/changes-page.tsx";
import { TokensPage } from "../admin/tokens-page.tsx";
import { AgentPage } from "../agents/agent-page.tsx";
import { AgentsPage } from "../agents/agents-page.tsx";
import { ProvidersPage } from "../providers/providers-page.tsx";
import { NewServerPage } from "../servers/new-server-page.tsx";
import { ServerPage } from "../servers/server-page.tsx";
import { ServersPage } from "../servers/servers-page.tsx";
import { TryPage } from "../tools/try-page.tsx";
import { Button } from "../ui/button.tsx";
import { Empty } from "../ui/feedback.tsx";
import { Page } from "../ui/page.tsx";
import { useCanApprove, useIsAdmin } from "./session.tsx";
import { useAppText } from "./text.ts";

export function Pages(): ReactNode {
  const isAdmin = useIsAdmin();
  const canApprove = useCanApprove();
  const [location] = useLocation();
  return (
    <CrashBoundary location={location}>
      <Switch>
        <Route path="/">
          <Redirect to="/servers" replace />
        </Route>
        <Route path="/servers" component={ServersPage} />
        <Route path="/servers/new" component={isAdmin ? NewServerPage : NotFound} />
        <Route path="/servers/:id/:tab?">{({ id, tab }) => <ServerPage key={id} id={id} tab={tab} />}</Route>
        <Route path="/acp" component={AcpPage} />
        {isAdmin && <Route path="/acp/new">{() => <EndpointPage />}</Route>}
        {isAdmin && <Route path="/acp/:id">{({ id }) => <EditEndpointPage key={id} id={id} />}</Route>}
        {isAdmin && <Route path="/try/:tool?">{({ tool }) => <TryPage toolName={tool} />}</Route>}
        <Route path="/agents" component={AgentsPage} />
        <Route path="/agents/:id/:tab?">{({ id, tab }) => <AgentPage key={id} id={id} tab={tab} />}</Route>
        <Route path="/providers" component={ProvidersPage} />
        <Route path="/overview" component={OverviewPage} />
        <Route path="/calls" component={CallsPage} />
        {canApprove && <Route path="/approvals" component={ApprovalsPage} />}
        {isAdmin && <Route path="/tokens" component={TokensPage} />}
        <Route path="/changes" component={ChangesPage} />
        <Route component={NotFound} />
      </Switch>
    </CrashBoundary>
  );
}

function NotFound(): ReactNode {
  const text = useAppText();
  return (
    <Page title={text.notFound}>
      <Empty icon={Compass} title={text.notFoundHint} />
    </Page>
  );
}

/** Keeps a page that throws from taking the navigation with it. */
class CrashBoundary extends Component<{ location: string; children: ReactNode }, { hasCrashed: boolean }> {
  override state = { hasCrashed: false };

  static getDerivedStateFromError(): { hasCrashed: boolean } {
    return { hasCrashed: true };
  }

  override componentDidUpdate(before: { location: string }): void {
    if (this.state.hasCrashed && before.location !== this.props.location) this.setState({ hasCrashed: false });
  }

  override render(): ReactNode {
    return this.state.hasCrashed ? <Crashed /> : this.props.children;
  }
}

function Crashed(): ReactNode {
  const text = useAppText();
  return (
    <Empty icon={TriangleAlert} title={text.crashed} hint={text.crashedHint}>
      <Button onClick={() => window.location.reload()}>{text.reload}</Button>
    </Empty>
  );
}
