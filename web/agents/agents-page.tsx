import { Bot } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { AgentView } from "../../src/domain/agent.ts";
import { useAction } from "../api/actions.ts";
import { useAgents } from "../api/queries.ts";
import { request } from "../api/request.ts";
import { useIsAdmin } from "../app/session.tsx";
import { useWords } from "../text/words.ts";
import { AddButton } from "../ui/add-button.tsx";
import { Empty, Loaded } from "../ui/feedback.tsx";
import { TextField } from "../ui/fields.tsx";
import { useDraft } from "../ui/form.tsx";
import { FormDialog } from "../ui/form-dialog.tsx";
import { Identity } from "../ui/identity.tsx";
import { Page } from "../ui/page.tsx";
import { Table } from "../ui/table.tsx";
import { AgentActions, DisabledBadge } from "./agent-parts.tsx";
import { useAgentText } from "./text.ts";

export function AgentsPage(): ReactNode {
  const text = useAgentText();
  const [isAdding, setAdding] = useState(false);
  const add = <AddButton label={text.add} onClick={() => setAdding(true)} />;
  return (
    <Page title={text.title} lead={text.lead} actions={add}>
      <Loaded query={useAgents()}>{(agents) => <AgentTable agents={agents} />}</Loaded>
      {isAdding && <NewAgentDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}

function AgentTable({ agents }: { agents: AgentView[] }): ReactNode {
  const text = useAgentText();
  const words = useWords();
  const isAdmin = useIsAdmin();
  if (agents.length === 0) return <Empty icon={Bot} title={text.none} hint={text.noneHint} />;
  return (
    <Table
      label={text.title}
      rows={agents}
      columns={[
        {
          title: text.agent,
          kind: "main",
          cell: (agent) => (
            <Identity
              name={agent.name}
              href={`/agents/${agent.id}`}
              badges={<DisabledBadge agent={agent} />}
              detail={agent.description}
            />
          ),
        },
        { title: text.toolMode, minor: true, cell: ({ toolMode }) => text.toolModes[toolMode] },
        { title: text.model, minor: true, cell: ({ modelName }) => <code>{modelName ?? "—"}</code> },
        isAdmin && { title: words.actions, kind: "actions", cell: (agent) => <AgentActions agent={agent} /> },
      ]}
    />
  );
}

function NewAgentDialog({ onClose }: { onClose(): void }): ReactNode {
  const text = useAgentText();
  const words = useWords();
  const [, navigate] = useLocation();
  const { values, field } = useDraft({ name: "", description: "" });
  const create = useAction(() => request<AgentView>("POST", "/agents", values), {
    onSuccess: ({ id }) => navigate(`/agents/${id}`),
  });
  return (
    <FormDialog title={text.add} submitLabel={text.create} action={create} onClose={onClose}>
      <TextField label={words.name} required {...field("name")} />
      <TextField label={words.description} optional {...field("description")} />
      <p className="field-hint">{text.createHint}</p>
    </FormDialog>
  );
}
