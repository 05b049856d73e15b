import type { ReactNode } from "react";
import type { ServerView } from "../../../src/domain/server.ts";
import { useIsAdmin } from "../../app/session.tsx";
import { useWords } from "../../text/words.ts";
import { choicesOf, Segmented } from "../../ui/controls.tsx";
import { FormSection, useDraft } from "../../ui/form.tsx";
import { NameFields } from "../../ui/name-fields.tsx";
import { useServerText } from "../text.ts";
import { RuntimeFields, ToolFields } from "./behaviour-fields.tsx";
import { ProcessFields, RemoteFields } from "./connection-fields.tsx";
import { ConnectionForm } from "./connection-form.tsx";
import { Presets } from "./presets.tsx";
import { draftOf, type ServerDraft } from "./server-draft.ts";
import { useFormText } from "./text.ts";

interface ServerFormProps {
  server?: ServerView;
  onSaved?(server: ServerView): void;
}

export function ServerForm({ server, onSaved }: ServerFormProps): ReactNode {
  const text = useFormText();
  const serverText = useServerText();
  const words = useWords();
  const isReadOnly = !useIsAdmin();
  const draft = useDraft(draftOf(server));
  const startFrom = (preset: Partial<ServerDraft>): void => {
    draft.reset();
    draft.change(preset);
  };

  return (
    <ConnectionForm collection="/mcp/servers" id={server?.id} draft={draft} onSaved={onSaved}>
      {!server && <Presets chosen={draft.values.name} onChoose={startFrom} />}
      <FormSection title={text.basics} hint={text.basicsHint} disabled={isReadOnly}>
        <NameFields draft={draft} />
      </FormSection>
      <FormSection title={text.connection} hint={text.connectionHint} disabled={isReadOnly}>
        <Segmented
          label={serverText.transport}
          choices={choicesOf(serverText.transports)}
          {...draft.field("transport")}
        />
        {draft.values.transport === "stdio" ? (
          <ProcessFields draft={draft} />
        ) : (
          <RemoteFields draft={draft} serverId={server?.id} />
        )}
      </FormSection>
      <FormSection title={words.tools} hint={text.toolsHint} disabled={isReadOnly}>
        <ToolFields draft={draft} />
      </FormSection>
      <FormSection title={text.runtime} hint={text.runtimeHint} disabled={isReadOnly}>
        <RuntimeFields draft={draft} />
      </FormSection>
    </ConnectionForm>
  );
}
