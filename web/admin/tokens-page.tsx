import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { NewTokenView, TokenRequest, TokenView } from "../../src/domain/token.ts";
import { useAction } from "../api/actions.ts";
import { useTokens } from "../api/queries.ts";
import { request } from "../api/request.ts";
import { useAppText } from "../app/text.ts";
import { useWords } from "../text/words.ts";
import { AddButton } from "../ui/add-button.tsx";
import { CodeBlock } from "../ui/code.tsx";
import { choicesOf } from "../ui/controls.tsx";
import { DeleteButton } from "../ui/dialog.tsx";
import { Empty, Loaded, Notice } from "../ui/feedback.tsx";
import { SelectField, TextField } from "../ui/fields.tsx";
import { useDraft } from "../ui/form.tsx";
import { FormDialog } from "../ui/form-dialog.tsx";
import { Identity } from "../ui/identity.tsx";
import { Page } from "../ui/page.tsx";
import { Table } from "../ui/table.tsx";
import { RelativeTime } from "../ui/time.tsx";
import { useAdminText } from "./text.ts";

export function TokensPage(): ReactNode {
  const text = useAdminText();
  const tokens = useTokens();
  const [isAdding, setAdding] = useState(false);
  const [made, setMade] = useState<NewTokenView>();
  const add = <AddButton label={text.newToken} onClick={() => setAdding(true)} />;
  return (
    <Page title={text.tokens} lead={text.tokensLead} actions={add}>
      {made && tokens.data?.some(({ id }) => id === made.id) && (
        <Notice tone="success" title={text.copyTokenNow(made.name)}>
          <CodeBlock text={made.token} />
        </Notice>
      )}
      <Loaded query={tokens}>{(list) => <TokenTable tokens={list} />}</Loaded>
      {isAdding && <NewTokenDialog onMade={setMade} onClose={() => setAdding(false)} />}
    </Page>
  );
}

function TokenTable({ tokens }: { tokens: TokenView[] }): ReactNode {
  const text = useAdminText();
  const words = useWords();
  const { roles } = useAppText();
  if (tokens.length === 0) return <Empty icon={KeyRound} title={text.noTokens} hint={text.noTokensHint} />;
  return (
    <Table
      label={text.tokens}
      rows={tokens}
      columns={[
        {
          title: words.name,
          kind: "main",
          cell: ({ name, role }) => <Identity name={name} detail={text.roleHints[role]} />,
        },
        { title: text.role, cell: ({ role }) => roles[role] },
        { title: words.created, minor: true, cell: ({ createTime }) => <RelativeTime time={createTime} /> },
        {
          title: words.actions,
          kind: "actions",
          cell: ({ id, name }) => (
            <DeleteButton
              label={words.revokeItem(name)}
              verb={words.revoke}
              consequence={text.revokeWarning}
              path={`/tokens/${id}`}
            />
          ),
        },
      ]}
    />
  );
}

function NewTokenDialog({ onMade, onClose }: { onMade(token: NewTokenView): void; onClose(): void }): ReactNode {
  const text = useAdminText();
  const words = useWords();
  const { roles } = useAppText();
  const { values, field } = useDraft<TokenRequest>({ name: "", role: "viewer" });
  const create = useAction(() => request<NewTokenView>("POST", "/tokens", values).then(onMade), { onSuccess: onClose });
  return (
    <FormDialog title={text.newToken} submitLabel={text.createToken} action={create} onClose={onClose}>
      <TextField label={words.name} required {...field("name")} />
      <SelectField label={text.role} hint={text.roleHints[values.role]} choices={choicesOf(roles)} {...field("role")} />
    </FormDialog>
  );
}
