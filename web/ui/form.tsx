import { createContext, type ReactNode, use, useState } from "react";
import type { Control } from "./controls.tsx";

export interface Draft<Values> {
  values: Values;
  /** What differs from the stored values. Sending only this leaves other people's changes alone. */
  changes: Partial<Values>;
  isChanged: boolean;
  field<Name extends keyof Values & string>(name: Name): Control<Values[Name]> & { name: Name };
  change(changes: Partial<Values>): void;
  reset(): void;
}

/** What has been typed, laid over what is stored. */
export function useDraft<Values extends object>(stored: Values): Draft<Values> {
  const [changes, setChanges] = useState<Partial<Values>>({});
  const values = { ...stored, ...changes };
  const change = (more: Partial<Values>): void => setChanges((before) => ({ ...before, ...more }));
  return {
    values,
    changes,
    isChanged: Object.keys(changes).length > 0,
    change,
    field: (name) => ({
      name,
      value: values[name],
      onChange: (value) => change({ [name]: value } as object as Partial<Values>),
    }),
    reset: () => setChanges({}),
  };
}

const FormError = createContext<Error | null>(null);

interface FormProps {
  /** The hub's refusal. The fields that it names are marked. */
  error?: Error | null;
  onSubmit(): void;
  children: ReactNode;
}

export function Form({ error = null, onSubmit, children }: FormProps): ReactNode {
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
      // The browser cannot point at a control that is folded away.
      onInvalid={({ target }) => (target as Element).closest("details")?.setAttribute("open", "")}
    >
      <FormError value={error}>{children}</FormError>
    </form>
  );
}

/** Whether the hub's refusal names the field, as in "name: must be…; url: must be…". */
export function useIsRefused(name: string | undefined): boolean {
  const problems = use(FormError)?.message.split("; ") ?? [];
  return problems.some((problem) => problem.startsWith(`${name}:`));
}

interface FormSectionProps {
  title: string;
  hint: string;
  disabled?: boolean;
  children: ReactNode;
}

export function FormSection({ title, hint, disabled, children }: FormSectionProps): ReactNode {
  return (
    <section className="form-section">
      <div>
        <h2>{title}</h2>
        <p className="muted small">{hint}</p>
      </div>
      <fieldset className="card padded stack" disabled={disabled}>
        {children}
      </fieldset>
    </section>
  );
}

export function Folded({ title, open, children }: { title: string; open?: boolean; children: ReactNode }): ReactNode {
  return (
    <details className="folded" open={open}>
      <summary>{title}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}
