import type { ReactNode } from "react";
import { useWords } from "../../text/words.ts";
import { NumberField, SwitchField, TextField } from "../../ui/fields.tsx";
import { ListEditor } from "../../ui/row-editors.tsx";
import { type DraftProps, TimeoutFields } from "./connection-fields.tsx";
import { useFormText } from "./text.ts";

export function ToolFields({ draft: { values, field, change } }: DraftProps): ReactNode {
  const text = useFormText();
  return (
    <>
      <SwitchField label={text.prefixTools} hint={text.prefixToolsHint} {...field("prefixTools")} />
      <SwitchField
        name="toolChanges"
        label={text.review}
        hint={text.reviewHint}
        value={values.toolChanges === "review"}
        onChange={(isOn) => change({ toolChanges: isOn ? "review" : "accept" })}
      />
      <TextField label={text.alias} hint={text.aliasHint} optional {...field("alias")} />
      <div className="field-row">
        <ListEditor
          label={text.includeTools}
          rowLabel={text.included}
          addLabel={text.addIncluded}
          hint={text.includeHint}
          {...field("includeTools")}
          value={values.includeTools ?? []}
        />
        <ListEditor
          label={text.excludeTools}
          rowLabel={text.excluded}
          addLabel={text.addExcluded}
          {...field("excludeTools")}
          value={values.excludeTools ?? []}
        />
      </div>
    </>
  );
}

export function RuntimeFields({ draft }: DraftProps): ReactNode {
  const { values, field, change } = draft;
  const text = useFormText();
  const words = useWords();
  return (
    <>
      <div className="field-row">
        <TimeoutFields draft={draft} />
        <NumberField label={text.idleTimeout} hint={text.idleHint} {...field("idleTimeoutSeconds")} />
      </div>
      <SwitchField
        name="isolation"
        label={text.isolate}
        hint={text.isolateHint}
        value={values.isolation === "per-agent"}
        onChange={(isOn) => change({ isolation: isOn ? "per-agent" : "shared" })}
      />
      <SwitchField label={text.forwardRoots} hint={text.forwardRootsHint} {...field("forwardRoots")} />
      <SwitchField label={text.stateless} hint={text.statelessHint} {...field("stateless")} />
      <SwitchField label={words.enabled} hint={text.enabledHint} {...field("enabled")} />
    </>
  );
}
