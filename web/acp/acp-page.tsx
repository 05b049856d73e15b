import "../servers/servers.css";
import { Pencil, Plus, SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import type { ServerView } from "../../src/domain/server.ts";
import { useAcpEndpoints } from "../api/queries.ts";
import { AdminOnly, useIsAdmin } from "../app/session.tsx";
import { ServerIdentity, type ServerProps, ServerState, ServerSwitch } from "../servers/server-parts.tsx";
import { useWords } from "../text/words.ts";
import { ButtonLink } from "../ui/button.tsx";
import { DeleteButton } from "../ui/dialog.tsx";
import { Empty, Loaded } from "../ui/feedback.tsx";
import { Page } from "../ui/page.tsx";
import { Table } from "../ui/table.tsx";
import { useAcpText } from "./text.ts";

export function AcpPage(): ReactNode {
  const text = useAcpText();
  const add = (
    <AdminOnly>
      <ButtonLink href="/acp/new" variant="primary" icon={Plus}>
        {text.add}
      </ButtonLink>
    </AdminOnly>
  );
  return (
    <Page title={text.title} lead={text.lead} actions={add}>
      <Loaded query={useAcpEndpoints()}>{(endpoints) => <EndpointTable endpoints={endpoints} />}</Loaded>
    </Page>
  );
}

function EndpointTable({ endpoints }: { endpoints: ServerView[] }): ReactNode {
  const text = useAcpText();
  const words = useWords();
  const isAdmin = useIsAdmin();
  if (endpoints.length === 0) return <Empty icon={SquareTerminal} title={text.none} hint={text.noneHint} />;
  return (
    <Table
      label={text.title}
      rows={endpoints}
      columns={[
        { title: text.endpoint, kind: "main", cell: (server) => <ServerIdentity server={server} /> },
        { title: words.status, cell: (server) => <ServerState server={server} /> },
        isAdmin && { title: words.actions, kind: "actions", cell: (server) => <EndpointActions server={server} /> },
      ]}
    />
  );
}

function EndpointActions({ server }: ServerProps): ReactNode {
  const text = useAcpText();
  const words = useWords();
  const path = `/acp/endpoints/${server.id}`;
  return (
    <>
      <ServerSwitch server={server} path={path} />
      <ButtonLink href={`/acp/${server.id}`} variant="quiet" icon={Pencil} label={words.editItem(server.name)} />
      <DeleteButton label={words.deleteItem(server.name)} consequence={text.deleteWarning} path={path} />
    </>
  );
}
