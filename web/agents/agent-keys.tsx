import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import type { KeyView, NewKeyView } from "../../src/domain/agent.ts";
import { useAction } from "../api/actions.ts";
import { request } from "../api/request.ts";
import { useIsAdmin } from "../app/session.tsx";
import { useWords } from "../text/words.ts";
import { choicesOf } from "../ui/controls.tsx";
import { DeleteButton } from "../ui/dialog.tsx";
import { Empty } from "../ui/feedback.tsx";
import { SelectField, TextField } from "../ui/fields.tsx";
import { useDraft } from "../ui/form.tsx";
import { FormDialog } from "../ui/form-dialog.tsx";
import { Table } from "../ui/table.tsx";
import { RelativeTime } from "../ui/time.tsx";
import type { AgentProps } from "./agent-parts.tsx";
import { useConnectText } from "./text.ts";

const DAY_MS = 86_400_000;
const LIFETIME_DAYS = { never: null, week: 7, month: 30, quarter: 90, year: 365 };

export function KeyTable({ agent, keys }: AgentProps & { keys: KeyView[] }): ReactNode {
  const text = useConnectText();
  const words = useWords();
  const isAdmin = useIsAdmin();
  const nameOf = ({ id, name }: KeyView): string => name ?? text.unnamed(id);
  if (keys.length === 0) return <Empty icon={KeyRound} title={text.noKeys} hint={text.noKeysHint} />;
  return (
    <Table
      label={text.keys}
      rows={keys}
      columns={[
        { title: text.key, kind: "main", cell: (key) => <strong>{nameOf(key)}</strong> },
        { title: words.created, minor: true, cell: ({ createTime }) => <RelativeTime time={createTime} /> },
        { title: text.lastUsed, cell: ({ lastUsedAt }) => <RelativeTime time={lastUsedAt} /> },
        {
          title: text.expires,
          cell: ({ expiresAt }) => <RelativeTime time={expiresAt} otherwise={text.lifetimes.never} />,
        },
        isAdmin && {
          title: words.actions,
          kind: "actions",
          cell: (key) => (
            <DeleteButton
              label={words.revokeItem(nameOf(key))}
              verb={words.revoke}
              consequence={text.revokeWarning}
              path={`/agents/${agent.id}/keys/${key.id}`}
            />
          ),
        },
      ]}
    />
  );
}

interface NewKeyDialogProps extends AgentProps {
  onMade(key: NewKeyView): void;
  onClose(): void;
}

export function NewKeyDialog({ agent, onMade, onClose }: NewKeyDialogProps): ReactNode {
  const text = useConnectText();
  const words = useWords();
  const { values, field } = useDraft({ name: "", lifetime: "never" as keyof typeof LIFETIME_DAYS });
  const create = useAction(
    async () => {
      const days = LIFETIME_DAYS[values.lifetime];
      const expiresAt = days && new Date(Date.now() + days * DAY_MS).toISOString();
      onMade(await request<NewKeyView>("POST", `/agents/${agent.id}/keys`, { name: values.name, expiresAt }));
    },
    { onSuccess: onClose },
  );
  return (
    <FormDialog title={text.newKey} submitLabel={text.createKey} action={create} onClose={onClose}>
      <TextField label={words.name} hint={text.keyNameHint} optional {...field("name")} />
      <SelectField label={text.expires} choices={choicesOf(text.lifetimes)} {...field("lifetime")} />
    </FormDialog>
  );
}
