import type { ReactNode } from "react";
import { isRecord } from "../../src/domain/is-record.ts";
import { useFormat } from "../text/format.ts";
import { Badge } from "../ui/badge.tsx";
import { CodeBlock, JsonBlock, TextBlock } from "../ui/code.tsx";
import { Folded } from "../ui/form.tsx";
import { useToolText } from "./text.ts";

/** As the server sent it: nothing in it can be taken for granted. */
export interface ToolResult {
  content?: unknown;
  structuredContent?: unknown;
  isError?: unknown;
}

export function ResultCard({ result, durationMs }: { result: ToolResult; durationMs: number }): ReactNode {
  const text = useToolText();
  const format = useFormat();
  const blocks = Array.isArray(result.content) ? result.content : [];
  const hasStructure = result.structuredContent !== undefined;
  return (
    <section className="card padded stack" aria-label={text.result} ref={bringIntoView}>
      <div className="row" role="status">
        <h2>{text.result}</h2>
        {result.isError ? <Badge tone="danger">{text.failed}</Badge> : <Badge tone="success">{text.succeeded}</Badge>}
        <span className="muted small push">{format.duration(durationMs)}</span>
      </div>
      {blocks.map((block, place) => (
        <Block key={place} block={block} />
      ))}
      {blocks.length === 0 && !hasStructure && <p className="muted">{text.noContent}</p>}
      {hasStructure && (
        <Folded title={text.structured} open={blocks.length === 0}>
          <JsonBlock value={result.structuredContent} />
        </Folded>
      )}
      <Folded title={text.raw}>
        <JsonBlock value={result} />
      </Folded>
    </section>
  );
}

function bringIntoView(card: HTMLElement | null): void {
  card?.scrollIntoView({ block: "nearest" });
}

function Block({ block }: { block: unknown }): ReactNode {
  const text = useToolText();
  if (!isRecord(block)) return <JsonBlock value={block} />;
  const part = isRecord(block.resource) ? block.resource : block;
  const data = part.data ?? part.blob;
  const mediaKind = typeof data === "string" && /^(image|audio)\/[\w.+-]+$/.exec(String(part.mimeType))?.[1];
  const source = `data:${part.mimeType};base64,${data}`;

  if (typeof part.text === "string") return <TextBlock text={part.text} />;
  if (mediaKind === "image") return <img className="result-image" src={source} alt={text.image} />;
  // biome-ignore lint/a11y/useMediaCaption: a tool's sound comes with none
  if (mediaKind === "audio") return <audio src={source} controls />;
  if (block.type === "resource_link") return <CodeBlock text={String(block.uri)} />;
  return <JsonBlock value={block} />;
}
