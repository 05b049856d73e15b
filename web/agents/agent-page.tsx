import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { useAgent } from "../api/queries.ts";
import { AdminOnly, useIsAdmin } from "../app/session.tsx";
import { AgentChat } from "../chat/agent-chat.tsx";
import { useWords } from "../text/words.ts";
import { Loaded } from "../ui/feedback.tsx";
import { Page, Tabs } from "../ui/page.tsx";
import { AgentConnect } from "./agent-connect.tsx";
import { AgentActions, type AgentProps, DisabledBadge } from "./agent-parts.tsx";
import { AgentSettings } from "./agent-settings.tsx";
import { AgentTools } from "./picker/agent-tools.tsx";
import { useAgentText } from "./text.ts";

export function AgentPage({ id, tab }: { id: string; tab?: string }): ReactNode {
  return <Loaded query={useAgent(id)}>{(agent) => <AgentDetails agent={agent} tab={tab} />}</Loaded>;
}

function AgentDetails({ agent, tab }: AgentProps & { tab?: string }): ReactNode {
  const text = useAgentText();
  const words = useWords();
  const isAdmin = useIsAdmin();
  const [, navigate] = useLocation();
  const home = `/agents/${agent.id}`;
  return (
    <Page
      title={agent.name}
      lead={agent.description}
      parent={{ href: "/agents", title: text.title }}
      badges={<DisabledBadge agent={agent} />}
      actions={
        <AdminOnly>
          <AgentActions agent={agent} onDeleted={() => navigate("/agents", { replace: true })} />
        </AdminOnly>
      }
    >
      <Tabs
        tabs={[
          { href: home, title: words.tools },
          { href: `${home}/connect`, title: text.connect },
          ...(isAdmin ? [{ href: `${home}/chat`, title: text.chat }] : []),
          { href: `${home}/settings`, title: words.settings },
        ]}
      />
      {tab === undefined && <AgentTools agent={agent} />}
      {tab === "connect" && <AgentConnect agent={agent} />}
      {tab === "chat" && isAdmin && <AgentChat agent={agent} />}
      {tab === "settings" && <AgentSettings agent={agent} />}
    </Page>
  );
}
