import type { ReactNode } from "react";
import { useWords } from "../text/words.ts";
import { TextField } from "./fields.tsx";
import type { Draft } from "./form.tsx";

type Named = { name: string; description: string | null };

export function NameFields({ draft: { field } }: { draft: Pick<Draft<Named>, "field"> }): ReactNode {
  const words = useWords();
  return (
    <div className="field-row">
      <TextField label={words.name} required {...field("name")} />
      <TextField label={words.description} optional {...field("description")} />
    </div>
  );
}
