import type { ReactNode } from "react";
import type { AgentView } from "../../src/domain/agent.ts";
import { request } from "../api/request.ts";
import { useWords } from "../text/words.ts";
import { Badge } from "../ui/badge.tsx";
import { DeleteButton } from "../ui/dialog.tsx";
import { EnabledSwitch } from "../ui/enabled-switch.tsx";
import { useAgentText } from "./text.ts";

export interface AgentProps {
  agent: AgentView;
}

export function DisabledBadge({ agent }: AgentProps): ReactNode {
  const words = useWords();
  return !agent.enabled && <Badge tone="warning">{words.disabled}</Badge>;
}

export function AgentActions({ agent, onDeleted }: AgentProps & { onDeleted?(): void }): ReactNode {
  const text = useAgentText();
  const words = useWords();
  const path = `/agents/${agent.id}`;
  return (
    <>
      <EnabledSwitch of={agent} save={(enabled) => request("PUT", path, { enabled })} />
      <DeleteButton
        label={words.deleteItem(agent.name)}
        consequence={text.deleteWarning}
        path={path}
        onDeleted={onDeleted}
      />
    </>
  );
}
