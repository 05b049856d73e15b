import { Cpu, Pencil, PlugZap } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ProviderTestOutcome, ProviderView } from "../../src/domain/provider.ts";
import { useQuickAction } from "../api/actions.ts";
import { useProviders } from "../api/queries.ts";
import { request } from "../api/request.ts";
import { useIsAdmin } from "../app/session.tsx";
import { useHubText } from "../text/hub-text.ts";
import { useWords } from "../text/words.ts";
import { AddButton } from "../ui/add-button.tsx";
import { IconButton } from "../ui/button.tsx";
import { DeleteButton } from "../ui/dialog.tsx";
import { Empty, Loaded } from "../ui/feedback.tsx";
import { Identity } from "../ui/identity.tsx";
import { Page } from "../ui/page.tsx";
import { Table } from "../ui/table.tsx";
import { useToast } from "../ui/toasts.tsx";
import { ProviderDialog } from "./provider-dialog.tsx";
import { useProviderText } from "./text.ts";

export function ProvidersPage(): ReactNode {
  const text = useProviderText();
  const [isAdding, setAdding] = useState(false);
  const add = <AddButton label={text.add} onClick={() => setAdding(true)} />;
  return (
    <Page title={text.title} lead={text.lead} actions={add}>
      <Loaded query={useProviders()}>{(providers) => <ProviderTable providers={providers} />}</Loaded>
      {isAdding && <ProviderDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}

function ProviderTable({ providers }: { providers: ProviderView[] }): ReactNode {
  const text = useProviderText();
  const words = useWords();
  const isAdmin = useIsAdmin();
  if (providers.length === 0) return <Empty icon={Cpu} title={text.none} hint={text.noneHint} />;
  return (
    <Table
      label={text.title}
      rows={providers}
      columns={[
        {
          title: text.provider,
          kind: "main",
          cell: ({ name, baseUrl }) => <Identity name={name} detail={baseUrl && <code>{baseUrl}</code>} />,
        },
        { title: text.type, minor: true, cell: ({ type }) => text.types[type] },
        { title: text.apiKey, minor: true, cell: ({ apiKey }) => <code>{apiKey ?? "—"}</code> },
        isAdmin && { title: words.actions, kind: "actions", cell: (provider) => <Actions provider={provider} /> },
      ]}
    />
  );
}

function Actions({ provider }: { provider: ProviderView }): ReactNode {
  const text = useProviderText();
  const words = useWords();
  const toast = useToast();
  const hubText = useHubText();
  const [isEditing, setEditing] = useState(false);
  const path = `/providers/${provider.id}`;
  const test = useQuickAction(() => request<ProviderTestOutcome>("POST", `${path}/test`), {
    onSuccess: ({ success, message }) => toast(success ? "success" : "danger", hubText(message)),
  });
  return (
    <>
      <IconButton
        icon={PlugZap}
        label={text.testItem(provider.name)}
        busy={test.isPending}
        onClick={() => test.mutate()}
      />
      <IconButton icon={Pencil} label={words.editItem(provider.name)} onClick={() => setEditing(true)} />
      <DeleteButton label={words.deleteItem(provider.name)} consequence={text.deleteWarning} path={path} />
      {isEditing && <ProviderDialog provider={provider} onClose={() => setEditing(false)} />}
    </>
  );
}
