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
import { bindingsOf, type Edit, selectionOf, withEdit } from "./selection.ts";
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
  const [edit, setEdit] = useState<Edit>();
  const selection = edit ? withEdit(stored, edit) : stored;
  useUnsavedWarning(edit !== undefined);

  const save = useAction(
    (_: Edit) => request("PUT", path, [...bindingsOf(selection), ...bindings.filter(isKeptOrphan)]),
    {
      done: words.saved,
      // What was ticked while it was being saved is still to be saved.
      onSuccess: (_, saved) => setEdit((current) => (current === saved ? undefined : current)),
    },
  );

  const everyTool = useMemo(() => groups.flatMap((group) => group.tools), [groups]);
  const { offered, tokens } = tallyOf(selection, everyTool);
  const describeCost = agent.toolMode === "search" ? text.costWhenSearched : text.cost;
  return (
    <div className="stack">
      <Orphans path={path} bindings={bindings} />
      <Picker groups={groups} value={selection} onChange={(after) => setEdit({ before: stored, after })} />
      <div className="form-footer picker-footer">
        <Failure error={save.error} />
        <div className="form-actions">
          <p className="picker-cost" role="status">
            <strong>{text.offered(offered)}</strong>
            <span className="muted"> · {describeCost(format.roughly(tokens))}</span>
          </p>
          {edit && (
            <>
              <Button onClick={() => setEdit(undefined)}>{text.discard}</Button>
              <Button variant="primary" busy={save.isPending} onClick={() => save.mutate(edit)}>
                {words.save}
              </Button>
            </>
          )}
        </div>
      </div>
    </div>
  );
}
