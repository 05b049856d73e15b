import type { ReactNode } from "react";
import { useAction } from "../api/actions.ts";
import { request } from "../api/request.ts";
import { useIsAdmin } from "../app/session.tsx";
import { useUnsavedWarning } from "../app/unsaved.ts";
import { useWords } from "../text/words.ts";
import { Failure } from "../ui/feedback.tsx";
import { NumberField, SwitchField } from "../ui/fields.tsx";
import { Form, FormSection, useDraft } from "../ui/form.tsx";
import { NameFields } from "../ui/name-fields.tsx";
import { SaveFooter } from "../ui/save-footer.tsx";
import type { AgentProps } from "./agent-parts.tsx";
import { ModelFields } from "./model-fields.tsx";
import { useAgentText } from "./text.ts";

export function AgentSettings({ agent }: AgentProps): ReactNode {
  const text = useAgentText();
  const words = useWords();
  const isReadOnly = !useIsAdmin();
  const draft = useDraft(agent);
  const { values, changes, field, change } = draft;
  const save = useAction(() => request("PUT", `/agents/${agent.id}`, changes), {
    done: words.saved,
    onSuccess: draft.reset,
  });
  useUnsavedWarning(draft.isChanged);

  return (
    <Form error={save.error} onSubmit={() => save.mutate()}>
      <FormSection title={text.basics} hint={text.basicsHint} disabled={isReadOnly}>
        <NameFields draft={draft} />
      </FormSection>
      <FormSection title={text.model} hint={text.modelHint} disabled={isReadOnly}>
        <ModelFields draft={draft} />
      </FormSection>
      <FormSection title={text.calls} hint={text.callsHint} disabled={isReadOnly}>
        <SwitchField
          label={text.toolModes.search}
          hint={text.searchModeHint}
          value={values.toolMode === "search"}
          onChange={(isOn) => change({ toolMode: isOn ? "search" : "all" })}
        />
        <SwitchField label={text.logPayloads} hint={text.logPayloadsHint} {...field("logPayloads")} />
        <NumberField label={text.rateLimit} hint={text.rateLimitHint} optional {...field("rateLimitPerMinute")} />
      </FormSection>
      <SaveFooter isSaving={save.isPending}>
        <Failure error={save.error} />
      </SaveFooter>
    </Form>
  );
}
