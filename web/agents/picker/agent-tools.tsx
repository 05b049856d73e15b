import { type ReactNode, useMemo, useState } from "react";
import type { AgentView } from "../../../src/domain/agent.ts";
import type { AvailableTool, BindingView } from "../../../src/domain/binding.ts";
import type { ServerView } from "../../../src/domain/server.ts";
import { useAction } from "../../api/actions.ts";
import { useAvailableTools, useBindings, useServers } from "../../api/queries.ts";
import { request } from "../../api/request.ts";
import { useUnsavedWarning } from "../../app/unsaved.ts";
import { useFormat } from "../../text/format.ts";
import { useWords } from "../../text/words.ts";
import { Button } from "../../ui/button.tsx";
import { Failure, NotLoaded } from "../../ui/feedback.tsx";
import { groupsOf, tallyOf } from "./groups.ts";
import { isKeptOrphan, Orphans } from "./orphans.tsx";
import { Picker } from "./picker.tsx";
import { bindingsOf, type Selection, selectionOf } from "./selection.ts";
import { usePickerText } from "./text.ts";

export function AgentTools({ agent }: { agent: AgentView }): ReactNode {
  const servers = useServers();
  const tools = useAvailableTools();
  const bindings = useBindings(agent.id);
  if (!servers.data) return <NotLoaded query={servers} />;
  if (!tools.data) return <NotLoaded query={tools} />;
  if (!bindings.data) return <NotLoaded query={bindings} />;
  return <BindingEditor agent={agent} servers={servers.data} tools={tools.data} bindings={bindings.data} />;
}

interface BindingEditorProps {
  agent: AgentView;
  servers: ServerView[];
  tools: AvailableTool[];
  bindings: BindingView[];
}

function BindingEditor({ agent, servers, tools, bindings }: BindingEditorProps): ReactNode {
  const text = usePickerText();
  const words = useWords();
  const format = useFormat();
  const path = `/agents/${agent.id}/tools`;

  const groups = useMemo(() => groupsOf({ servers, tools, bindings }, text.builtin), [servers, tools, bindings, text]);
  const stored = useMemo(() => selectionOf(bindings), [bindings]);
  const [draft, setDraft] = useState<Selection>();
  const selection = draft ?? stored;
  useUnsavedWarning(draft !== undefined);

  const save = useAction(
    () => {
      // What has gone since the editing began has no row to untick, and would make the hub refuse the rest.
      const names = new Set(groups.flatMap(({ whole, tools }) => [whole, ...tools]).map((target) => target?.name));
      const living = bindingsOf(selection).filter(({ toolName }) => toolName === "*" || names.has(toolName));
      return request("PUT", path, [...living, ...bindings.filter(isKeptOrphan)]);
    },
    { done: words.saved, onSuccess: () => setDraft(undefined) },
  );

  const everyTool = useMemo(() => groups.flatMap((group) => group.tools), [groups]);
  const { offered, tokens } = tallyOf(selection, everyTool);
  const describeCost = agent.toolMode === "search" ? text.costWhenSearched : text.cost;
  return (
    <div className="stack">
      <Orphans path={path} bindings={bindings} />
      <Picker groups={groups} value={selection} onChange={setDraft} />
      <div className="form-footer picker-footer">
        <Failure error={save.error} />
        <div className="form-actions">
          <p className="picker-cost" role="status">
            <strong>{text.offered(offered)}</strong>
            <span className="muted"> · {describeCost(format.roughly(tokens))}</span>
          </p>
          {draft && (
            <>
              <Button onClick={() => setDraft(undefined)}>{text.discard}</Button>
              <Button variant="primary" busy={save.isPending} onClick={() => save.mutate()}>
                {words.save}
              </Button>
            </>
          )}
        </div>
      </div>
    </div>
  );
}
