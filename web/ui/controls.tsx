import { type LucideIcon, Search } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

export interface Control<Value> {
  value: Value;
  onChange(value: Value): void;
}

export type InputProps<Value> = Control<Value> & Omit<ComponentProps<"input">, "value" | "onChange">;

export interface Choice<Value> {
  value: Value;
  title: string;
  /** Shown in place of the title. */
  icon?: LucideIcon;
}

/** The choices of an enumeration, from the titles of its values. */
export function choicesOf<Value extends string>(titles: Record<Value, string>): Choice<Value>[] {
  return (Object.entries(titles) as [Value, string][]).map(([value, title]) => ({ value, title }));
}

export function choicesByName(things: { id: string; name: string }[] = []): Choice<string>[] {
  return things.map(({ id, name }) => ({ value: id, title: name }));
}

export function TextInput({ onChange, ...rest }: InputProps<string>): ReactNode {
  return (
    <input
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

export function SearchBox({ label, ...control }: Control<string> & { label: string }): ReactNode {
  return (
    <div className="search-box">
      <Search />
      <TextInput type="search" aria-label={label} placeholder={label} {...control} />
    </div>
  );
}

export function Switch({ value, onChange, ...rest }: InputProps<boolean>): ReactNode {
  return (
    <input
      type="checkbox"
      role="switch"
      checked={value}
      aria-checked={value}
      onChange={(event) => onChange(event.target.checked)}
      {...rest}
    />
  );
}

export interface SelectProps<Value> extends Control<Value>, Omit<ComponentProps<"select">, "value" | "onChange"> {
  choices: Choice<Value>[];
}

export function Select<Value extends string>({ choices, onChange, ...rest }: SelectProps<Value>): ReactNode {
  return (
    <select onChange={(event) => onChange(event.target.value as Value)} {...rest}>
      {choices.map(({ value, title }) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </select>
  );
}

interface SegmentedProps<Value> extends Control<NoInfer<Value>> {
  name?: string;
  label: string;
  choices: Choice<Value>[];
}

export function Segmented<Value extends string>({ label, choices, ...control }: SegmentedProps<Value>): ReactNode {
  const group = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {choices.map(({ value, title, icon: Icon }) => (
        <label key={value} title={Icon && title}>
          <input
            type="radio"
            name={control.name ?? group}
            aria-label={title}
            checked={value === control.value}
            onChange={() => control.onChange(value)}
          />
          {Icon ? <Icon /> : title}
        </label>
      ))}
    </div>
  );
}

/** A ref that keeps a form from being sent while its control has a problem. */
export function invalidIf(problem: string | false): (control: HTMLInputElement | HTMLTextAreaElement | null) => void {
  return (control) => control?.setCustomValidity(problem || "");
}
