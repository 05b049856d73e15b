import "./start.css";
import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import type { AgentView } from "../../src/domain/agent.ts";
import type { ServerView } from "../../src/domain/server.ts";
import { useAgents, useKeysOf, useServers } from "../api/queries.ts";
import { useStored } from "../app/preferences.tsx";
import { useWords } from "../text/words.ts";
import { ButtonLink, IconButton } from "../ui/button.tsx";
import { useStartText } from "./text.ts";

/** A hub with more agents than this is past its first steps, and is spared a request for each one's keys. */
const FEW_AGENTS = 3;

/** Leads from an empty hub to a connected client, and then goes away. */
export function FirstSteps(): ReactNode {
  const servers = useServers().data;
  const agents = useAgents().data;
  const [guide, setGuide] = useStored("guide", ["shown", "hidden"], "shown");
  if (!servers || !agents || agents.length > FEW_AGENTS || guide === "hidden") return null;
  return <Steps servers={servers} agents={agents} onDismiss={() => setGuide("hidden")} />;
}

interface StepsProps {
  servers: ServerView[];
  agents: AgentView[];
  onDismiss(): void;
}

function Steps({ servers, agents, onDismiss }: StepsProps): ReactNode {
  const text = useStartText();
  const words = useWords();
  const keyLists = useKeysOf(agents);
  const keys = keyLists.flatMap(({ data }) => data ?? []);
  const agent = agents.find((_, place) => keyLists[place]?.data?.length) ?? agents[0];
  const agentPage = (tab: string): string => (agent ? `/agents/${agent.id}${tab}` : "/agents");
  const steps = [
    { ...text.server, href: "/servers/new", isDone: servers.some(({ toolCount }) => toolCount > 0) },
    { ...text.agent, href: agentPage(""), isDone: keys.length > 0 },
    { ...text.client, href: agentPage("/connect"), isDone: keys.some(({ lastUsedAt }) => lastUsedAt) },
  ];
  const next = steps.find(({ isDone }) => !isDone);
  if (!next || keyLists.some(({ isPending }) => isPending)) return null;

  return (
    <section className="card first-steps" aria-label={text.title}>
      <div className="row">
        <h2>{text.title}</h2>
        <span className="muted small">{text.progress(steps.filter(({ isDone }) => isDone).length, steps.length)}</span>
        <IconButton className="push" icon={X} label={text.dismiss} onClick={onDismiss} />
      </div>
      <ol>
        {steps.map((step, place) => (
          <li key={step.title} data-done={step.isDone}>
            <span className="step-mark">{step.isDone ? <Check aria-label={words.done} /> : place + 1}</span>
            <strong>{step.title}</strong>
            <p className="muted small">{step.hint}</p>
            {!step.isDone && (
              <ButtonLink href={step.href} variant={step === next ? "primary" : "plain"}>
                {step.action}
              </ButtonLink>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
