import { History } from "lucide-react";
import type { ReactNode } from "react";
import type { AdminChange, AdminChangePage } from "../../src/domain/token.ts";
import { usePages } from "../api/queries.ts";
import { Empty, Loaded } from "../ui/feedback.tsx";
import { Page } from "../ui/page.tsx";
import { ShowOlder } from "../ui/show-older.tsx";
import { Table } from "../ui/table.tsx";
import { RelativeTime } from "../ui/time.tsx";
import { useAdminText } from "./text.ts";

export function ChangesPage(): ReactNode {
  const text = useAdminText();
  const pages = usePages<AdminChangePage>("/changes");
  return (
    <Page title={text.changes} lead={text.changesLead}>
      <Loaded query={pages}>{(data) => <ChangeTable changes={data.flatMap(({ changes }) => changes)} />}</Loaded>
      <ShowOlder pages={pages} />
    </Page>
  );
}

function ChangeTable({ changes }: { changes: AdminChange[] }): ReactNode {
  const text = useAdminText();
  if (changes.length === 0) return <Empty icon={History} title={text.noChanges} />;
  return (
    <Table
      label={text.changes}
      rows={changes}
      columns={[
        { title: text.change, kind: "main", cell: (change) => <Change change={change} /> },
        { title: text.by, cell: ({ tokenName }) => tokenName },
        { title: text.when, cell: ({ time }) => <RelativeTime time={time} /> },
      ]}
    />
  );
}

function Change({ change: { summary, subject, method, path, fields } }: { change: AdminChange }): ReactNode {
  const detail = [`${method} ${path}`, ...fields].join(" · ");
  return (
    <>
      <div className="truncate">
        {subject && <strong>{subject}: </strong>}
        {summary}
      </div>
      <div className="muted mono truncate" title={detail}>
        {detail}
      </div>
    </>
  );
}
