import { type ReactNode, useState } from "react";
import { useFormat } from "../text/format.ts";
import { useWords } from "../text/words.ts";
import { Button } from "./button.tsx";

const SHOWN_AT_FIRST = 24;

export function NameList({ names }: { names: string[] }): ReactNode {
  const words = useWords();
  const format = useFormat();
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? names : names.slice(0, SHOWN_AT_FIRST);
  return (
    <div className="name-list">
      {shown.map((name, place) => (
        <code key={place}>{name}</code>
      ))}
      {shown.length < names.length && (
        <Button variant="quiet" onClick={() => setWhole(true)}>
          {words.showAll(format.number(names.length))}
        </Button>
      )}
    </div>
  );
}
