import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { isRecord } from "../../src/domain/is-record.ts";
import { WaitingApprovals } from "../activity/approvals.tsx";
import { prettyJson, tryParseJson } from "../api/json.ts";
import type { ToolDefinition } from "../api/queries.ts";
import { request } from "../api/request.ts";
import { useWords } from "../text/words.ts";
import { Button } from "../ui/button.tsx";
import { JsonBlock } from "../ui/code.tsx";
import { choicesOf, invalidIf, Segmented } from "../ui/controls.tsx";
import { Failure } from "../ui/feedback.tsx";
import { TextAreaField } from "../ui/fields.tsx";
import { Folded, Form } from "../ui/form.tsx";
import { argumentsOf, type Entries, entriesOf, fieldsOf } from "./schema-fields.ts";
import { SchemaForm } from "./schema-form.tsx";
import { useToolText } from "./text.ts";
import { ResultCard, type ToolResult } from "./tool-result.tsx";

export function ToolRunner({ agentId, tool }: { agentId: string; tool: ToolDefinition }): ReactNode {
  const text = useToolText();
  const words = useWords();
  const fields = useMemo(() => fieldsOf(tool.inputSchema), [tool]);
  const [entries, setEntries] = useState<Entries>({});
  /** Set while the arguments are being edited as JSON. */
  const [json, setJson] = useState<string>();
  const args = json === undefined ? argumentsOf(fields, entries) : tryParseJson(json);

  const underWay = useRef<AbortController>(null);
  const call = useMutation({
    async mutationFn() {
      underWay.current = new AbortController();
      const started = performance.now();
      const path = `/agents/${agentId}/tools/${tool.name}/call`;
      const result = await request<ToolResult>("POST", path, args, underWay.current.signal);
      return { result, durationMs: performance.now() - started };
    },
  });
  const cancel = (): void => {
    underWay.current?.abort();
    call.reset();
  };

  const switchEditor = (editor: "form" | "json"): void => {
    if (!isRecord(args)) return;
    if (editor === "form") setEntries(entriesOf(fields, args));
    setJson(editor === "json" ? prettyJson(args) : undefined);
  };

  return (
    <div className="stack">
      <div className="card padded">
        <Form onSubmit={() => call.mutate()}>
          <div className="row">
            <h2 className="mono-title tool-name">{tool.name}</h2>
            <Segmented
              label={text.editor}
              choices={choicesOf(text.editors)}
              value={json === undefined ? "form" : "json"}
              onChange={switchEditor}
            />
          </div>
          {tool.description && <p className="muted prose">{tool.description}</p>}
          {json === undefined ? (
            <SchemaForm fields={fields} value={entries} onChange={setEntries} />
          ) : (
            <TextAreaField
              label={text.arguments}
              hint={isRecord(args) ? undefined : text.mustBeObject}
              className="mono"
              rows={8}
              ref={invalidIf(!isRecord(args) && text.mustBeObject)}
              value={json}
              onChange={setJson}
            />
          )}
          <Folded title={text.schema}>
            <JsonBlock value={tool.inputSchema} />
          </Folded>
          <Failure error={call.error} />
          <div className="form-actions">
            <span className="muted small" role="status">
              {call.isPending && text.running}
            </span>
            {call.isPending && <Button onClick={cancel}>{words.cancel}</Button>}
            <Button type="submit" variant="primary" icon={Play} busy={call.isPending}>
              {text.run}
            </Button>
          </div>
        </Form>
      </div>
      {call.isPending && <WaitingApprovals agentId={agentId} />}
      {call.data && <ResultCard {...call.data} />}
    </div>
  );
}
