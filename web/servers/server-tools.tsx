import { Play, Wrench } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { AvailableTool } from "../../src/domain/binding.ts";
import { useAvailableTools, useCachedTools } from "../api/queries.ts";
import { AdminOnly } from "../app/session.tsx";
import { useSearch } from "../text/search.ts";
import { useWords } from "../text/words.ts";
import { ToolStatus, ToolSummary } from "../tools/tool-parts.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { JsonBlock } from "../ui/code.tsx";
import { SearchBox } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Empty, Loaded } from "../ui/feedback.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import type { ServerProps } from "./server-parts.tsx";
import { useServerText } from "./text.ts";

export function ServerTools({ server }: ServerProps): ReactNode {
  return <Loaded query={useAvailableTools()}>{(all) => <ToolList all={all} serverId={server.id} />}</Loaded>;
}

function ToolList({ all, serverId }: { all: AvailableTool[]; serverId: string }): ReactNode {
  const text = useServerText();
  const words = useWords();
  const [query, setQuery] = useState("");
  const [opened, setOpened] = useState<string>();
  const tools = useMemo(() => all.filter((tool) => tool.serverId === serverId), [all, serverId]);
  const found = useSearch(tools, query);
  if (tools.length === 0) return <Empty icon={Wrench} title={text.noTools} hint={text.noToolsHint} />;
  return (
    <div className="card list-card">
      <div className="list-toolbar">
        <SearchBox label={words.searchTools} value={query} onChange={setQuery} />
      </div>
      <VirtualList label={words.tools} items={found} rowHeight={58} keyOf={({ name }) => name}>
        {({ name, rawName, description, status }) => (
          <div className="list-row">
            <button type="button" className="list-opener" onClick={() => setOpened(rawName)}>
              <ToolSummary name={rawName} description={description} />
            </button>
            {status !== "connected" && <ToolStatus status={status} />}
            {status !== "unavailable" && (
              <AdminOnly>
                <ButtonLink href={`/try/${name}`} variant="quiet" icon={Play} label={text.tryItem(rawName)}>
                  {text.tryTool}
                </ButtonLink>
              </AdminOnly>
            )}
          </div>
        )}
      </VirtualList>
      {opened && <ToolDialog serverId={serverId} name={opened} onClose={() => setOpened(undefined)} />}
    </div>
  );
}

function ToolDialog({ serverId, name, onClose }: { serverId: string; name: string; onClose(): void }): ReactNode {
  const cached = useCachedTools(serverId);
  const { description, ...rest } = cached.data?.find((tool) => tool.name === name) ?? {};
  return (
    <Dialog title={name} wide onClose={onClose}>
      <Loaded query={cached}>
        {() => (
          <>
            <p className="prose">{description}</p>
            <JsonBlock value={rest} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
