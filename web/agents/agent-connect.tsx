import { type ReactNode, useState } from "react";
import type { NewKeyView } from "../../src/domain/agent.ts";
import type { ClientView } from "../../src/domain/client-import.ts";
import { useClients, useKeys } from "../api/queries.ts";
import { AddButton } from "../ui/add-button.tsx";
import { Spinner } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code.tsx";
import { choicesByName, Segmented } from "../ui/controls.tsx";
import { Loaded, Notice } from "../ui/feedback.tsx";
import { Section } from "../ui/page.tsx";
import { KeyTable, NewKeyDialog } from "./agent-keys.tsx";
import type { AgentProps } from "./agent-parts.tsx";
import { useConnectText } from "./text.ts";

export function AgentConnect({ agent }: AgentProps): ReactNode {
  const text = useConnectText();
  const keys = useKeys(agent.id);
  const [isAdding, setAdding] = useState(false);
  const [made, setMade] = useState<NewKeyView>();
  /** Gone again once it is revoked. */
  const stored = keys.data?.find(({ id }) => id === made?.id);
  const newKey = stored && made?.key;

  const add = <AddButton label={text.newKey} onClick={() => setAdding(true)} />;
  return (
    <>
      <Section title={text.keys} hint={text.keysHint} actions={add}>
        {newKey && (
          <Notice tone="success" title={text.copyKeyNow}>
            <CodeBlock text={newKey} />
          </Notice>
        )}
        <Loaded query={keys}>{(list) => <KeyTable agent={agent} keys={list} />}</Loaded>
      </Section>
      <Section title={text.config} hint={text.configHint}>
        <Loaded query={useClients()}>{(clients) => <ClientConfig clients={clients} agentKey={newKey} />}</Loaded>
        {stored?.lastUsedAt && <Notice tone="success">{text.clientConnected}</Notice>}
        {stored?.lastUsedAt === null && (
          <p className="row muted small">
            <Spinner />
            {text.awaitingClient}
          </p>
        )}
      </Section>
      {isAdding && <NewKeyDialog agent={agent} onMade={setMade} onClose={() => setAdding(false)} />}
    </>
  );
}

function ClientConfig({ clients, agentKey }: { clients: ClientView[]; agentKey: string | undefined }): ReactNode {
  const text = useConnectText();
  const [chosen, setChosen] = useState<string>();
  const client = clients.find(({ id }) => id === chosen) ?? clients[0];
  if (!client) return null;
  const { id, config, configFile, keyPlaceholder, syntax } = client;
  return (
    <div className="card padded stack">
      <Segmented label={text.client} choices={choicesByName(clients)} value={id} onChange={setChosen} />
      <div className="field">
        <code className="muted">{configFile}</code>
        <CodeBlock text={config.replaceAll(keyPlaceholder, agentKey ?? keyPlaceholder)} isJson={syntax === "json"} />
        {!agentKey && <p className="field-hint">{text.replaceKey(keyPlaceholder)}</p>}
      </div>
    </div>
  );
}
