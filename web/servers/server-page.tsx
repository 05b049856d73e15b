import "./servers.css";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { useHeldTools, useServer } from "../api/queries.ts";
import { AdminOnly } from "../app/session.tsx";
import { useHubText } from "../text/hub-text.ts";
import { useWords } from "../text/words.ts";
import { ButtonLink } from "../ui/button.tsx";
import { Loaded, Notice } from "../ui/feedback.tsx";
import { Facts, Page, Tabs } from "../ui/page.tsx";
import { RelativeTime } from "../ui/time.tsx";
import { ServerForm } from "./form/server-form.tsx";
import { useFormText } from "./form/text.ts";
import { OAuthNotice } from "./oauth-notice.tsx";
import { ServerLogs } from "./server-logs.tsx";
import { addressOf, OriginBadge, problemOf, ServerActions, type ServerProps, ServerState } from "./server-parts.tsx";
import { ServerTools } from "./server-tools.tsx";
import { useServerText } from "./text.ts";
import { ToolChanges } from "./tool-changes.tsx";

export function ServerPage({ id, tab }: { id: string; tab?: string }): ReactNode {
  return <Loaded query={useServer(id)}>{(server) => <ServerDetails server={server} tab={tab} />}</Loaded>;
}

function ServerDetails({ server, tab }: ServerProps & { tab?: string }): ReactNode {
  const text = useServerText();
  const words = useWords();
  const formText = useFormText();
  const [, navigate] = useLocation();
  const held = useHeldTools().data?.find(({ serverId }) => serverId === server.id);
  const home = `/servers/${server.id}`;
  return (
    <Page
      title={server.name}
      lead={server.description}
      parent={{ href: "/servers", title: text.title }}
      badges={
        <>
          <OriginBadge server={server} />
          <ServerState server={server} />
        </>
      }
      actions={
        <AdminOnly>
          <ServerActions server={server} onDeleted={() => navigate("/servers", { replace: true })} />
        </AdminOnly>
      }
    >
      <Facts
        facts={[
          [text.transport, text.transports[server.transport]],
          [text.prefix, <code key="prefix">{server.prefixTools ? `${server.toolPrefix}__` : "—"}</code>],
          [text.lastConnected, <RelativeTime key="time" time={server.lastConnectedTime} />],
          [
            server.transport === "stdio" ? formText.command : formText.url,
            <code key="address">{addressOf(server)}</code>,
          ],
        ]}
      />
      <Replicas server={server} />
      <Problem server={server} />
      <Tabs
        tabs={[
          { href: home, title: words.tools, count: server.toolCount },
          { href: `${home}/logs`, title: text.logs },
          { href: `${home}/changes`, title: text.changes, count: held?.tools.length },
          { href: `${home}/settings`, title: words.settings },
        ]}
      />
      {tab === undefined && <ServerTools server={server} />}
      {tab === "logs" && <ServerLogs server={server} />}
      {tab === "changes" && <ToolChanges server={server} />}
      {tab === "settings" && <Settings server={server} />}
    </Page>
  );
}

function Replicas({ server }: ServerProps): ReactNode {
  const { replicas = [] } = server;
  if (replicas.length < 2) return null;
  return (
    <Facts
      facts={replicas.map(({ replicaId, replica, ...health }) => [
        `${replica} (${replicaId})`,
        <ServerState key={replicaId} server={{ ...server, ...health }} />,
      ])}
    />
  );
}

function Problem({ server }: ServerProps): ReactNode {
  const text = useServerText();
  const hubText = useHubText();
  const problem = problemOf(server);
  if (server.enabled && server.lastStatus === "needs_auth") return <OAuthNotice server={server} />;
  if (!problem) return null;
  return (
    <Notice tone="danger" title={text.lastError}>
      {hubText(problem)}
    </Notice>
  );
}

function Settings({ server }: ServerProps): ReactNode {
  const text = useServerText();
  if (!server.managedBy) return <ServerForm server={server} />;
  return (
    <Notice tone="accent" action={<ButtonLink href="/acp">{text.openAcp}</ButtonLink>}>
      {text.managedByAcp}
    </Notice>
  );
}
