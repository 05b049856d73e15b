import type { ReactNode } from "react";
import { useLocation } from "wouter";
import type { ServerView } from "../../src/domain/server.ts";
import { useServer } from "../api/queries.ts";
import { ProcessFields, TimeoutFields } from "../servers/form/connection-fields.tsx";
import { ConnectionForm } from "../servers/form/connection-form.tsx";
import { draftOf } from "../servers/form/server-draft.ts";
import { useFormText } from "../servers/form/text.ts";
import { Loaded } from "../ui/feedback.tsx";
import { FormSection, useDraft } from "../ui/form.tsx";
import { NameFields } from "../ui/name-fields.tsx";
import { Page } from "../ui/page.tsx";
import { useAcpText } from "./text.ts";

/** What the hub gives a new endpoint: an agent thinks for longer than a tool runs. */
const READ_TIMEOUT_SECONDS = 300;

export function EditEndpointPage({ id }: { id: string }): ReactNode {
  return <Loaded query={useServer(id)}>{(endpoint) => <EndpointPage endpoint={endpoint} />}</Loaded>;
}

export function EndpointPage({ endpoint }: { endpoint?: ServerView }): ReactNode {
  const text = useAcpText();
  const formText = useFormText();
  const [, navigate] = useLocation();
  const draft = useDraft({
    ...draftOf(endpoint),
    readTimeoutSeconds: endpoint?.readTimeoutSeconds ?? READ_TIMEOUT_SECONDS,
  });
  return (
    <Page title={endpoint?.name ?? text.add} parent={{ href: "/acp", title: text.title }}>
      <ConnectionForm collection="/acp/endpoints" id={endpoint?.id} draft={draft} onSaved={() => navigate("/acp")}>
        <FormSection title={formText.basics} hint={formText.basicsHint}>
          <NameFields draft={draft} />
        </FormSection>
        <FormSection title={formText.connection} hint={formText.connectionHint}>
          <ProcessFields draft={draft} />
          <div className="field-row">
            <TimeoutFields draft={draft} />
          </div>
        </FormSection>
      </ConnectionForm>
    </Page>
  );
}
