import { useMutation } from "@tanstack/react-query";
import { FileUp } from "lucide-react";
import { type DragEvent, type ReactNode, useRef, useState } from "react";
import type { ImportEntry, ImportReport } from "../../src/domain/client-import.ts";
import { useAction } from "../api/actions.ts";
import { request } from "../api/request.ts";
import { useHubText } from "../text/hub-text.ts";
import { useWords } from "../text/words.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Failure, Notice } from "../ui/feedback.tsx";
import { TextAreaField } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { Identity } from "../ui/identity.tsx";
import { useImportText } from "./text.ts";

const TONES: Record<ImportEntry["outcome"], Tone> = {
  create: "success",
  exists: "neutral",
  self: "neutral",
  conflict: "danger",
  invalid: "danger",
};

function send(config: string, dryRun: boolean): Promise<ImportReport> {
  return request("POST", `/mcp/servers/import?dryRun=${dryRun}`, new Blob([config]));
}

export function ImportDialog({ onClose }: { onClose(): void }): ReactNode {
  const text = useImportText();
  const words = useWords();
  const [config, setConfig] = useState("");
  const preview = useMutation({ mutationFn: (typed: string) => send(typed, true) });
  const run = useAction(() => send(config, false));
  const plan = preview.variables === config ? preview.data : undefined;
  const take = (whole: string): void => {
    setConfig(whole);
    preview.mutate(whole);
  };

  if (run.data) {
    return (
      <Dialog title={text.title} wide onClose={onClose}>
        <Notice tone="success">{text.imported(run.data.created.length)}</Notice>
        <Report report={run.data} isDone />
        <div className="form-actions">
          <Button variant="primary" autoFocus onClick={onClose}>
            {words.done}
          </Button>
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title={text.title} wide onClose={onClose}>
      <Form onSubmit={() => (plan ? run.mutate() : preview.mutate(config))}>
        <ConfigInput config={config} onType={setConfig} onWhole={take} />
        {plan && <Report report={plan} />}
        <Failure error={run.error ?? preview.error} />
        <div className="form-actions">
          <span className="muted small" role="status">
            {run.isPending && text.importing}
          </span>
          <Button onClick={onClose}>{words.cancel}</Button>
          <Button
            type="submit"
            variant="primary"
            disabled={plan?.created.length === 0}
            busy={preview.isPending || run.isPending}
          >
            {plan ? text.importCount(plan.created.length) : text.preview}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

interface ConfigInputProps {
  config: string;
  onType(config: string): void;
  /** A config has arrived in one piece: dropped, chosen, or pasted into the empty field. */
  onWhole(config: string): void;
}

function ConfigInput({ config, onType, onWhole }: ConfigInputProps): ReactNode {
  const text = useImportText();
  const picker = useRef<HTMLInputElement>(null);
  const read = (files: FileList | null): void => void files?.[0]?.text().then(onWhole);
  const takeDrop = (event: DragEvent): void => {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    read(event.dataTransfer.files);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button inside does the same for the keyboard
    <div className="field" onDragOver={(event) => event.preventDefault()} onDrop={takeDrop}>
      <TextAreaField
        label={text.config}
        hint={text.lead}
        className="mono"
        rows={7}
        placeholder={'{ "mcpServers": { … } }'}
        required
        value={config}
        onChange={(typed) => (config === "" && typed.length > 1 ? onWhole(typed) : onType(typed))}
      />
      <input ref={picker} type="file" hidden onChange={(event) => read(event.target.files)} />
      <Button className="add-row" variant="quiet" icon={FileUp} onClick={() => picker.current?.click()}>
        {text.chooseFile}
      </Button>
    </div>
  );
}

function Report({ report, isDone }: { report: ImportReport; isDone?: boolean }): ReactNode {
  const hubText = useHubText();
  const words = useWords();
  const text = useImportText();
  return (
    <>
      <ul className="card list-card import-report">
        {report.entries.map(({ name, path, outcome, settings, problems, server }) => (
          <li key={path.join("/")}>
            <Identity
              name={name}
              badges={
                <>
                  <Badge tone={TONES[outcome]}>
                    {isDone && outcome === "create" ? text.added : text.outcomes[outcome]}
                  </Badge>
                  {outcome === "create" && !settings?.enabled && <Badge>{words.disabled}</Badge>}
                </>
              }
            >
              {/* In full, because importing runs it. */}
              {settings && (
                <code className="muted">{settings.url ?? [settings.command, ...settings.args].join(" ")}</code>
              )}
              {[...new Set([...problems, hubText(server?.lastError ?? "")])].filter(Boolean).map((problem) => (
                <p key={problem} className="import-problem">
                  {problem}
                </p>
              ))}
            </Identity>
          </li>
        ))}
      </ul>
      {report.agents.length > 0 && <Notice tone="accent">{text.gaining(report.agents.join(", "))}</Notice>}
    </>
  );
}
