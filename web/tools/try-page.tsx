import "./tools.css";
import { Bot, MousePointerClick, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { AgentView } from "../../src/domain/agent.ts";
import { type ToolDefinition, useAgents, useOfferedTools } from "../api/queries.ts";
import { useSearch } from "../text/search.ts";
import { useWords } from "../text/words.ts";
import { ButtonLink } from "../ui/button.tsx";
import { choicesByName, SearchBox, Select } from "../ui/controls.tsx";
import { Empty, Loaded } from "../ui/feedback.tsx";
import { Page } from "../ui/page.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { useToolText } from "./text.ts";
import { ToolSummary } from "./tool-parts.tsx";
import { ToolRunner } from "./tool-runner.tsx";

export function TryPage({ toolName }: { toolName?: string }): ReactNode {
  const text = useToolText();
  const agents = useAgents();
  const [agentId, setAgentId] = useState<string>();
  const enabled = agents.data?.filter((agent) => agent.enabled);
  const agent = enabled?.find(({ id }) => id === agentId) ?? enabled?.[0];

  const agentChoice = agent && (
    <>
      <label className="muted small" htmlFor="call-as">
        {text.asAgent}
      </label>
      <Select id="call-as" choices={choicesByName(enabled)} value={agent.id} onChange={setAgentId} />
    </>
  );
  const noAgents = (
    <Empty icon={Bot} title={text.noAgents}>
      <ButtonLink href="/agents">{text.toAgents}</ButtonLink>
    </Empty>
  );
  return (
    <Page title={text.title} lead={text.lead} actions={agentChoice}>
      <Loaded query={agents}>{() => (agent ? <Workbench agent={agent} toolName={toolName} /> : noAgents)}</Loaded>
    </Page>
  );
}

function Workbench({ agent, toolName }: { agent: AgentView; toolName?: string }): ReactNode {
  const text = useToolText();
  const offered = useOfferedTools(agent.id);
  const tool = offered.data?.find(({ name }) => name === toolName);
  const bind = <ButtonLink href={`/agents/${agent.id}`}>{text.bindTools}</ButtonLink>;

  const placeholder = toolName ? (
    <Empty icon={Wrench} title={text.notOffered(agent.name, toolName)} hint={text.notOfferedHint}>
      {bind}
    </Empty>
  ) : (
    <Empty icon={MousePointerClick} title={text.choose} hint={text.chooseHint} />
  );
  return (
    <Loaded query={offered}>
      {(tools) =>
        tools.length === 0 ? (
          <Empty icon={Wrench} title={text.noTools}>
            {bind}
          </Empty>
        ) : (
          <div className="workbench">
            <ToolMenu tools={tools} current={toolName} />
            {tool ? <ToolRunner key={tool.name} agentId={agent.id} tool={tool} /> : placeholder}
          </div>
        )
      }
    </Loaded>
  );
}

function ToolMenu({ tools, current }: { tools: ToolDefinition[]; current?: string }): ReactNode {
  const words = useWords();
  const [query, setQuery] = useState("");
  return (
    <div className="card list-card">
      <div className="list-toolbar">
        <SearchBox label={words.searchTools} value={query} onChange={setQuery} />
      </div>
      <VirtualList
        label={words.tools}
        items={useSearch(tools, query)}
        rowHeight={58}
        startAt={tools.findIndex(({ name }) => name === current)}
        keyOf={({ name }) => name}
      >
        {({ name, description }) => (
          <Link href={`/try/${name}`} className="list-row" aria-current={name === current || undefined}>
            <ToolSummary name={name} description={description} />
          </Link>
        )}
      </VirtualList>
    </div>
  );
}
