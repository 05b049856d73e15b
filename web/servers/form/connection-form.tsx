import { useMutation } from "@tanstack/react-query";
import { PlugZap } from "lucide-react";
import type { ReactNode } from "react";
import type { ServerView, TestOutcome } from "../../../src/domain/server.ts";
import { useAction } from "../../api/actions.ts";
import { isRefusal, request } from "../../api/request.ts";
import { useUnsavedWarning } from "../../app/unsaved.ts";
import { useFormat } from "../../text/format.ts";
import { useHubText } from "../../text/hub-text.ts";
import { useWords } from "../../text/words.ts";
import { Button } from "../../ui/button.tsx";
import { Failure, Notice } from "../../ui/feedback.tsx";
import { Form } from "../../ui/form.tsx";
import { NameList } from "../../ui/name-list.tsx";
import { SaveFooter } from "../../ui/save-footer.tsx";
import type { DraftProps } from "./connection-fields.tsx";
import { bodyOf } from "./server-draft.ts";
import { useFormText } from "./text.ts";

interface ConnectionFormProps extends DraftProps {
  collection: "/mcp/servers" | "/acp/endpoints";
  /** Left out for a new one. */
  id: string | undefined;
  onSaved?(server: ServerView): void;
  children: ReactNode;
}

/** Tests and saves what the fields inside it hold. */
export function ConnectionForm({ collection, id, draft, onSaved, children }: ConnectionFormProps): ReactNode {
  const text = useFormText();
  const words = useWords();
  const body = bodyOf(draft.changes, draft.values.transport);
  useUnsavedWarning(draft.isChanged);

  const test = useMutation({
    mutationFn: (_tested: object) => request<TestOutcome>("POST", `${collection}/test`, { ...body, id }),
  });
  const save = useAction(
    (query: "" | "?force=true") =>
      id
        ? request<ServerView>("PUT", `${collection}/${id}${query}`, body)
        : request<ServerView>("POST", collection, body),
    {
      done: words.saved,
      onSuccess(server) {
        draft.reset();
        onSaved?.(server);
      },
    },
  );
  const startTest = (): void => {
    save.reset();
    test.mutate(draft.changes);
  };
  const startSave = (): void => {
    test.reset();
    save.mutate("");
  };

  const error = save.error ?? test.error;
  const isOutcomeCurrent = test.variables === draft.changes;
  const saveAnyway = <Button onClick={() => save.mutate("?force=true")}>{text.saveAnyway}</Button>;
  const testing = (
    <>
      <span className="muted small" role="status">
        {(test.isPending || save.isPending) && text.connecting}
      </span>
      <Button icon={PlugZap} busy={test.isPending} onClick={startTest}>
        {words.testConnection}
      </Button>
    </>
  );
  return (
    <Form error={error} onSubmit={startSave}>
      {children}
      <SaveFooter isSaving={save.isPending} actions={testing}>
        {/* A failure stays while it is being mended, but a success says nothing of other settings. */}
        {test.data && (isOutcomeCurrent || !test.data.success) && <Outcome outcome={test.data} />}
        <Failure error={error} action={id && isRefusal(save.error, 422) && saveAnyway} />
      </SaveFooter>
    </Form>
  );
}

function Outcome({ outcome }: { outcome: TestOutcome }): ReactNode {
  const text = useFormText();
  const format = useFormat();
  const hubText = useHubText();
  if (!outcome.success) {
    return (
      <Notice tone="danger" title={text.testFailed}>
        {hubText(outcome.message)}
      </Notice>
    );
  }
  return (
    <Notice tone="success" title={text.testPassed(outcome.toolCount, format.duration(outcome.latencyMs))}>
      {outcome.toolCount > 0 ? <NameList names={outcome.discoveredTools} /> : outcome.message}
    </Notice>
  );
}
