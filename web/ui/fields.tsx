import { type ComponentProps, type ReactNode, useId } from "react";
import { useWords } from "../text/words.ts";
import { type Control, type InputProps, Select, type SelectProps, Switch, TextInput } from "./controls.tsx";
import { useIsRefused } from "./form.tsx";

interface Labelled {
  label: string;
  hint?: string;
  optional?: boolean;
}

interface FieldProps extends Labelled {
  name?: string;
  className?: string;
  children(wiring: { id: string; "aria-describedby"?: string; "aria-invalid"?: true }): ReactNode;
}

function Field({ label, hint, optional, name, className = "field", children }: FieldProps): ReactNode {
  const words = useWords();
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  const isRefused = useIsRefused(name);
  return (
    <div className={className}>
      <div className="field-label">
        <label htmlFor={id}>{label}</label>
        {optional && <span>{words.optional}</span>}
      </div>
      {children({ id, "aria-describedby": hintId, "aria-invalid": isRefused || undefined })}
      {hint && (
        <p id={hintId} className="field-hint">
          {hint}
        </p>
      )}
    </div>
  );
}

/** Text that is not set is `null` in the hub's replies, and is cleared by sending "". */
type NullableText = { value: string | null; onChange(value: string): void };

type TextFieldProps = Labelled & NullableText & Omit<InputProps<string>, "value">;

export function TextField({ label, hint, optional, value, ...rest }: TextFieldProps): ReactNode {
  return (
    <Field label={label} hint={hint} optional={optional} name={rest.name}>
      {(wiring) => <TextInput value={value ?? ""} {...wiring} {...rest} />}
    </Field>
  );
}

type TextAreaFieldProps = Labelled & NullableText & Omit<ComponentProps<"textarea">, keyof Control<string>>;

export function TextAreaField({ label, hint, optional, value, onChange, ...rest }: TextAreaFieldProps): ReactNode {
  return (
    <Field label={label} hint={hint} optional={optional} name={rest.name}>
      {(wiring) => (
        <textarea
          value={value ?? ""}
          spellCheck={false}
          onChange={(event) => onChange(event.target.value)}
          {...wiring}
          {...rest}
        />
      )}
    </Field>
  );
}

/** An empty field is `NaN`, which JSON writes as `null`. */
export function NumberField({
  value,
  onChange,
  ...rest
}: Labelled & Omit<InputProps<number>, "value"> & { value: number | null }): ReactNode {
  return (
    <TextField
      type="number"
      required={!rest.optional}
      value={Number.isFinite(value) ? String(value) : ""}
      onChange={(text) => onChange(Number.parseFloat(text))}
      {...rest}
    />
  );
}

export function SelectField<Value extends string>({
  label,
  hint,
  optional,
  ...rest
}: Labelled & SelectProps<Value>): ReactNode {
  return (
    <Field label={label} hint={hint} optional={optional} name={rest.name}>
      {(wiring) => <Select {...wiring} {...rest} />}
    </Field>
  );
}

export function SwitchField({ label, hint, ...rest }: Labelled & InputProps<boolean>): ReactNode {
  return (
    <Field label={label} hint={hint} className="field switch-field">
      {(wiring) => <Switch {...wiring} {...rest} />}
    </Field>
  );
}
