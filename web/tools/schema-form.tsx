import type { ReactNode } from "react";
import { prettyJson, tryParseJson } from "../api/json.ts";
import { useWords } from "../text/words.ts";
import { type Control, invalidIf } from "../ui/controls.tsx";
import { SelectField, TextAreaField, TextField } from "../ui/fields.tsx";
import { ListEditor } from "../ui/row-editors.tsx";
import { type Entries, type Entry, isBlank, ownValue, type SchemaField } from "./schema-fields.ts";
import { useToolText } from "./text.ts";

interface SchemaFormProps extends Control<Entries> {
  fields: SchemaField[];
  /** An optional group that is left blank is not sent, so nothing in it is required. */
  isSent?: boolean;
}

export function SchemaForm({ fields, isSent = true, value: entries, onChange }: SchemaFormProps): ReactNode {
  return fields.map((field) => (
    <Argument
      key={field.name}
      field={field}
      required={isSent && field.isRequired}
      value={ownValue(entries, field.name)}
      onChange={(entry) => onChange({ ...entries, [field.name]: entry })}
    />
  ));
}

interface ArgumentProps extends Control<Entry | undefined> {
  field: SchemaField;
  required: boolean;
}

function Argument({ field, required, value, onChange }: ArgumentProps): ReactNode {
  const text = useToolText();
  const words = useWords();
  const typed = typeof value === "string" ? value : "";
  const isBadJson = typed !== "" && tryParseJson(typed) === undefined;
  const labels = { label: field.name, hint: field.description, optional: !field.isRequired };
  const control = { ...labels, required, value: typed, onChange };
  const placeholder = field.defaultValue === undefined ? undefined : spelled(field.defaultValue);

  switch (field.kind) {
    case "text":
      return <TextAreaField className="growing" rows={1} placeholder={placeholder} {...control} />;
    case "number":
      return <TextField ref={invalidIf(isBadJson && text.mustBeNumber)} placeholder={placeholder} {...control} />;
    case "json":
      return (
        <TextAreaField
          className="mono"
          rows={4}
          ref={invalidIf(isBadJson && words.notJson)}
          placeholder={placeholder ?? "JSON"}
          {...control}
        />
      );
    case "choice": {
      const choices = field.choices.map((choice) => ({ value: prettyJson(choice), title: spelled(choice) }));
      const unset = { value: "", title: placeholder ? `${text.unset} (${placeholder})` : text.unset };
      return <SelectField choices={[unset, ...choices]} {...control} />;
    }
    case "texts":
      return (
        <ListEditor
          {...labels}
          rowLabel={field.name}
          addLabel={text.addItem}
          value={(value ?? []) as string[]}
          onChange={onChange}
        />
      );
    case "group":
      return (
        <fieldset className="field">
          <legend className="field-label">{field.name}</legend>
          {field.description && <p className="field-hint">{field.description}</p>}
          <div className="stack argument-group">
            <SchemaForm
              fields={field.fields}
              isSent={required || !isBlank(value)}
              value={(value ?? {}) as Entries}
              onChange={onChange}
            />
          </div>
        </fieldset>
      );
  }
}

function spelled(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}
