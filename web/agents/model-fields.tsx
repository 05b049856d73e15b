import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useId } from "react";
import { Link } from "wouter";
import type { AgentView } from "../../src/domain/agent.ts";
import type { ProviderTestOutcome } from "../../src/domain/provider.ts";
import { useProviders } from "../api/queries.ts";
import { request } from "../api/request.ts";
import { choicesByName } from "../ui/controls.tsx";
import { NumberField, SelectField, TextAreaField, TextField } from "../ui/fields.tsx";
import type { Draft } from "../ui/form.tsx";
import { useAgentText } from "./text.ts";

export function ModelFields({ draft }: { draft: Draft<AgentView> }): ReactNode {
  const { values, field } = draft;
  const text = useAgentText();
  const providers = useProviders().data;
  return (
    <>
      <div className="field-row">
        <SelectField
          label={text.provider}
          choices={[{ value: "", title: text.noProvider }, ...choicesByName(providers)]}
          {...field("providerId")}
          value={values.providerId ?? ""}
        />
        <ModelNameField draft={draft} />
        <NumberField label={text.maxIterations} {...field("maxIterations")} />
      </div>
      {providers?.length === 0 && (
        <Link href="/providers" className="link small">
          {text.manageProviders}
        </Link>
      )}
      <TextAreaField label={text.systemPrompt} optional rows={5} {...field("systemPrompt")} />
    </>
  );
}

/** Suggests the provider's models. It is asked for them only when the field gets the focus. */
function ModelNameField({ draft: { values, field } }: { draft: Draft<AgentView> }): ReactNode {
  const text = useAgentText();
  const listId = useId();
  const listing = useMutation({
    mutationFn: (providerId: string) => request<ProviderTestOutcome>("POST", `/providers/${providerId}/test`),
  });
  const isListed = listing.variables === values.providerId;
  const list = (): void => {
    if (values.providerId && !isListed) listing.mutate(values.providerId);
  };
  return (
    <>
      <TextField label={text.modelName} className="mono" list={listId} onFocus={list} {...field("modelName")} />
      <datalist id={listId}>
        {isListed && listing.data?.models.map((model) => <option key={model} value={model} />)}
      </datalist>
    </>
  );
}
