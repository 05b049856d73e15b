import "./servers.css";
import { Import, Plus, RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ServerView } from "../../src/domain/server.ts";
import { useQuickAction } from "../api/actions.ts";
import { useHeldTools, useServers } from "../api/queries.ts";
import { request } from "../api/request.ts";
import { AdminOnly, useIsAdmin } from "../app/session.tsx";
import { FirstSteps } from "../start/first-steps.tsx";
import { useFormat } from "../text/format.ts";
import { matcher, searchable } from "../text/search.ts";
import { useWords } from "../text/words.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { choicesOf, SearchBox, Segmented } from "../ui/controls.tsx";
import { Loaded, NoMatch } from "../ui/feedback.tsx";
import { Page } from "../ui/page.tsx";
import { Table } from "../ui/table.tsx";
import { ImportDialog } from "./import-dialog.tsx";
import { addressOf, problemOf, ServerActions, ServerIdentity, ServerState } from "./server-parts.tsx";
import { useServerText } from "./text.ts";

const FILTERS = {
  all: () => true,
  connected: ({ lastStatus }) => lastStatus === "connected",
  attention: (server) => problemOf(server) !== null,
  disabled: ({ enabled }) => !enabled,
} satisfies Record<string, (server: ServerView) => boolean>;

export function ServersPage(): ReactNode {
  const text = useServerText();
  const [isImporting, setImporting] = useState(false);
  const actions = (
    <AdminOnly>
      <Button icon={Import} onClick={() => setImporting(true)}>
        {text.import}
      </Button>
      <ButtonLink href="/servers/new" variant="primary" icon={Plus}>
        {text.add}
      </ButtonLink>
    </AdminOnly>
  );
  return (
    <Page title={text.title} lead={text.lead} actions={actions}>
      <AdminOnly>
        <FirstSteps />
      </AdminOnly>
      <Loaded query={useServers()}>{(servers) => <ServerList servers={servers} />}</Loaded>
      {isImporting && <ImportDialog onClose={() => setImporting(false)} />}
    </Page>
  );
}

function ServerList({ servers }: { servers: ServerView[] }): ReactNode {
  const text = useServerText();
  const [query, setQuery] = useState("");
  const [filter, setFilter] = useState<keyof typeof FILTERS>("all");
  const refreshAll = useQuickAction(() => request("POST", "/mcp/servers/refresh"), { done: text.refreshedAll });

  const matches = matcher(query);
  const shown = servers
    .filter(FILTERS[filter])
    .filter((server) => matches(searchable(server.name, server.description, addressOf(server))));
  return (
    <div className="stack">
      <div className="row">
        <SearchBox label={text.search} value={query} onChange={setQuery} />
        <Segmented label={useWords().status} choices={choicesOf(text.filters)} value={filter} onChange={setFilter} />
        <AdminOnly>
          <Button
            className="push"
            variant="quiet"
            icon={RefreshCw}
            busy={refreshAll.isPending}
            onClick={() => refreshAll.mutate()}
          >
            {text.refreshAll}
          </Button>
        </AdminOnly>
      </div>
      {shown.length === 0 ? <NoMatch /> : <ServerTable servers={shown} />}
    </div>
  );
}

function ServerTable({ servers }: { servers: ServerView[] }): ReactNode {
  const text = useServerText();
  const words = useWords();
  const format = useFormat();
  const isAdmin = useIsAdmin();
  const held = new Map(useHeldTools().data?.map(({ serverId, tools }) => [serverId, tools.length]));
  return (
    <Table
      label={text.title}
      rows={servers}
      columns={[
        {
          title: text.server,
          kind: "main",
          cell: (server) => <ServerIdentity server={server} heldCount={held.get(server.id)} />,
        },
        { title: words.status, cell: (server) => <ServerState server={server} /> },
        { title: words.tools, kind: "number", minor: true, cell: ({ toolCount }) => format.number(toolCount) },
        {
          title: text.transport,
          minor: true,
          cell: ({ transport }) => <span className="muted">{text.transports[transport]}</span>,
        },
        isAdmin && { title: words.actions, kind: "actions", cell: (server) => <ServerActions server={server} /> },
      ]}
    />
  );
}
