import { applyEdits, format as formatJson } from "jsonc-parser";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { prettyJson, tryParseJson } from "../api/json.ts";
import { useFormat } from "../text/format.ts";
import { useWords } from "../text/words.ts";
import { Button, IconButton } from "./button.tsx";
import { useToast } from "./toasts.tsx";

/** Laying out megabytes of text would freeze the page. */
const SHOWN_AT_FIRST = 50_000;
const COPIED_SHOWN_MS = 1500;
const JSON_TOKEN = /("(?:[^"\\]|\\.)*":?|-?\d[\d.eE+-]*|true|false|null)/;

export function CodeBlock({ text, isJson }: { text: string; isJson?: boolean }): ReactNode {
  const words = useWords();
  const format = useFormat();
  const [isWhole, setWhole] = useState(false);
  const isLong = text.length > SHOWN_AT_FIRST;
  const shown = isWhole ? text : text.slice(0, SHOWN_AT_FIRST);
  return (
    <div className="code">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it */}
      <pre tabIndex={0}>{isJson && !isLong ? highlighted(text) : shown}</pre>
      <CopyButton text={text} />
      {isLong && !isWhole && <Button onClick={() => setWhole(true)}>{words.showAll(format.bytes(text.length))}</Button>}
    </div>
  );
}

export function JsonBlock({ value }: { value: unknown }): ReactNode {
  return <CodeBlock text={prettyJson(value)} isJson />;
}

/** Text that may be a JSON object or array. Only its spacing is changed: parsing would alter numbers and escapes. */
export function TextBlock({ text }: { text: string }): ReactNode {
  const indented = useMemo(() => indentedJson(text), [text]);
  return <CodeBlock text={indented ?? text} isJson={indented !== undefined} />;
}

function indentedJson(text: string): string | undefined {
  if (text.length > SHOWN_AT_FIRST || !/^\s*[[{]/.test(text) || tryParseJson(text) === undefined) return undefined;
  return applyEdits(text, formatJson(text, undefined, { insertSpaces: true, tabSize: 2 }));
}

function CopyButton({ text }: { text: string }): ReactNode {
  const words = useWords();
  const toast = useToast();
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), COPIED_SHOWN_MS);
    } catch {
      toast("danger", words.copyFailed);
    }
  };
  return <IconButton icon={isCopied ? Check : Copy} label={isCopied ? words.copied : words.copy} onClick={copy} />;
}

function highlighted(json: string): ReactNode[] {
  // Splitting on a captured group puts the tokens at the odd places.
  return json.split(JSON_TOKEN).map((piece, place) =>
    place % 2 === 0 ? (
      piece
    ) : (
      <span key={place} className={tokenClass(piece)}>
        {piece}
      </span>
    ),
  );
}

function tokenClass(token: string): string {
  if (token.endsWith(":")) return "json-key";
  return token.startsWith('"') ? "json-string" : "json-literal";
}
