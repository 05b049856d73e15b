import type { ReactNode } from "react";
import { type Choice, type Control, Select } from "../ui/controls.tsx";

interface FilterSelectProps extends Control<string> {
  label: string;
  /** The title of the choice that filters nothing out. */
  any: string;
  choices: Choice<string>[];
}

export function FilterSelect({ label, any, choices, ...control }: FilterSelectProps): ReactNode {
  return <Select aria-label={label} choices={[{ value: "", title: any }, ...choices]} {...control} />;
}
