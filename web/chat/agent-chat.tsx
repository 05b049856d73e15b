import "./chat.css";
import { Cpu, SquarePen } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { AgentProps } from "../agents/agent-parts.tsx";
import { useConversations } from "../api/queries.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { DeleteButton } from "../ui/dialog.tsx";
import { Empty, Loaded } from "../ui/feedback.tsx";
import { Conversation } from "./conversation.tsx";
import { useChatText } from "./text.ts";

export function AgentChat({ agent }: AgentProps): ReactNode {
  const text = useChatText();
  const conversations = useConversations(agent.id);
  /** A new conversation gets its id in the middle of its first turn, so the id cannot be what tells them apart. */
  const [open, setOpen] = useState<{ visit: number; id?: string }>({ visit: 0 });
  const show = (id?: string): void => setOpen({ visit: open.visit + 1, id });

  if (!agent.providerId || !agent.modelName) {
    return (
      <Empty icon={Cpu} title={text.noModel} hint={text.noModelHint}>
        <ButtonLink href={`/agents/${agent.id}/settings`} variant="primary">
          {text.chooseModel}
        </ButtonLink>
      </Empty>
    );
  }
  return (
    <div className="card chat">
      <section className="chat-list" aria-label={text.conversations}>
        <Button icon={SquarePen} onClick={() => show()}>
          {text.newChat}
        </Button>
        <Loaded query={conversations}>
          {(list) =>
            list.map(({ id, title }) => (
              <div key={id} className="chat-list-item" data-open={id === open.id}>
                <button type="button" className="truncate" aria-current={id === open.id} onClick={() => show(id)}>
                  {title}
                </button>
                {id === open.id && (
                  <DeleteButton
                    label={text.deleteChat}
                    consequence={text.deleteWarning}
                    path={`/conversations/${id}`}
                    onDeleted={() => show()}
                  />
                )}
              </div>
            ))
          }
        </Loaded>
      </section>
      <Conversation key={open.visit} agent={agent} id={open.id} onStart={(id) => setOpen({ ...open, id })} />
    </div>
  );
}
