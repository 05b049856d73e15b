import type { ReactNode } from "react";
import type { ProviderSettings, ProviderView } from "../../src/domain/provider.ts";
import { useAction } from "../api/actions.ts";
import { request } from "../api/request.ts";
import { useWords } from "../text/words.ts";
import { choicesOf } from "../ui/controls.tsx";
import { NumberField, SelectField, TextField } from "../ui/fields.tsx";
import { useDraft } from "../ui/form.tsx";
import { FormDialog } from "../ui/form-dialog.tsx";
import { useProviderText } from "./text.ts";

export function ProviderDialog({ provider, onClose }: { provider?: ProviderView; onClose(): void }): ReactNode {
  const text = useProviderText();
  const words = useWords();
  const { values, changes, field } = useDraft<ProviderSettings>(provider ?? DEFAULT_PROVIDER_SETTINGS);
  const save = useAction(
    () => (provider ? request("PUT", `/providers/${provider.id}`, changes) : request("POST", "/providers", values)),
    { done: words.saved, onSuccess: onClose },
  );
  const hasOwnAddress = values.type === "anthropic";
  return (
    <FormDialog
      title={provider ? words.editItem(provider.name) : text.add}
      submitLabel={words.save}
      action={save}
      onClose={onClose}
    >
      <div className="field-row">
        <TextField label={words.name} required {...field("name")} />
        <SelectField label={text.type} choices={choicesOf(text.types)} {...field("type")} />
      </div>
      <TextField
        label={text.baseUrl}
        className="mono"
        placeholder={hasOwnAddress ? undefined : "http://localhost:11434/v1"}
        optional={hasOwnAddress}
        required={!hasOwnAddress}
        {...field("baseUrl")}
      />
      <TextField label={text.apiKey} hint={text.apiKeyHint} className="mono" optional {...field("apiKey")} />
      <NumberField label={text.timeout} {...field("timeoutSeconds")} />
    </FormDialog>
  );
}
