import { Plus, X } from "lucide-react";
import { type ClipboardEvent, type ReactNode, useState } from "react";
import { useWords } from "../text/words.ts";
import { Button, IconButton } from "./button.tsx";
import { type Control, invalidIf, TextInput } from "./controls.tsx";

export type Pair = [name: string, value: string];

interface EditorProps<Row> extends Control<Row[]> {
  name?: string;
  label: string;
  /** What one row is called, and the text of the button that adds one. */
  rowLabel: string;
  addLabel: string;
  hint?: string;
}

interface RowProps<Row> extends Control<Row> {
  label: string;
  autoFocus?: boolean;
}

export function ListEditor(props: EditorProps<string>): ReactNode {
  return (
    <RowEditor blank="" {...props}>
      {(row) => <ValueInput {...row} />}
    </RowEditor>
  );
}

export function PairEditor(props: EditorProps<Pair>): ReactNode {
  const words = useWords();
  const isTwice = (name: string): boolean => name !== "" && props.value.filter(([other]) => other === name).length > 1;
  return (
    <RowEditor<Pair> blank={["", ""]} {...props}>
      {({ label, autoFocus, value: [name, value], onChange }) => (
        <>
          <TextInput
            className="mono pair-name"
            aria-label={`${label}: ${words.name}`}
            placeholder={words.name}
            required={value !== ""}
            ref={invalidIf(isTwice(name) && words.duplicateName)}
            autoFocus={autoFocus}
            value={name}
            onChange={(typed) => onChange([typed.trim(), value])}
          />
          <ValueInput
            label={`${label}: ${words.value}`}
            placeholder={words.value}
            value={value}
            onChange={(typed) => onChange([name, typed])}
          />
        </>
      )}
    </RowEditor>
  );
}

/** One line, until several are pasted: an input would join them, and spoil a value such as a private key. */
function ValueInput({ label, value, onChange, ...rest }: RowProps<string> & { placeholder?: string }): ReactNode {
  const shared = { className: "mono", "aria-label": label, value, ...rest };
  const keepLines = (event: ClipboardEvent<HTMLInputElement>): void => {
    const pasted = event.clipboardData.getData("text");
    if (!pasted.trim().includes("\n")) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    onChange(value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0));
  };
  if (!value.includes("\n")) return <TextInput {...shared} onChange={onChange} onPaste={keepLines} />;
  return <textarea {...shared} rows={4} spellCheck={false} onChange={(event) => onChange(event.target.value)} />;
}

function RowEditor<Row>(props: EditorProps<Row> & { blank: Row; children(row: RowProps<Row>): ReactNode }): ReactNode {
  const { label, rowLabel, addLabel, hint, blank, value: rows, onChange, children } = props;
  const words = useWords();
  const [hasAdded, setAdded] = useState(false);
  const add = (): void => {
    setAdded(true);
    onChange([...rows, blank]);
  };
  return (
    <fieldset className="field" name={props.name}>
      <legend className="field-label">{label}</legend>
      {rows.map((value, place) => {
        const name = words.rowOf(rowLabel, place + 1);
        return (
          <div key={place} className="editor-row">
            {children({ label: name, autoFocus: hasAdded, value, onChange: (row) => onChange(rows.with(place, row)) })}
            <IconButton icon={X} label={words.removeItem(name)} onClick={() => onChange(rows.toSpliced(place, 1))} />
          </div>
        );
      })}
      <Button className="add-row" variant="quiet" icon={Plus} onClick={add}>
        {addLabel}
      </Button>
      {hint && <p className="field-hint">{hint}</p>}
    </fieldset>
  );
}
