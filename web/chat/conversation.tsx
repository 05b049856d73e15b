import { ArrowUp, MessagesSquare, Square } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { ChatReply } from "../../src/domain/chat.ts";
import { WaitingApprovals } from "../activity/approvals.tsx";
import type { AgentProps } from "../agents/agent-parts.tsx";
import { useConversation } from "../api/queries.ts";
import { useFormat } from "../text/format.ts";
import { IconButton, Spinner } from "../ui/button.tsx";
import { Empty, Failure, Notice, NotLoaded } from "../ui/feedback.tsx";
import { MessageItem } from "./message-item.tsx";
import { useChatText } from "./text.ts";
import { useChat } from "./use-chat.ts";

interface ConversationProps extends AgentProps {
  id: string | undefined;
  onStart(id: string): void;
}

export function Conversation({ agent, id, onStart }: ConversationProps): ReactNode {
  const text = useChatText();
  const [openedId] = useState(id);
  const stored = useConversation(openedId);
  const [typed, setTyped] = useState("");
  const chat = useChat({
    agentId: agent.id,
    conversationId: id,
    stored: stored.data?.messages ?? [],
    onStart(startedId) {
      // Only now, so that a message which the hub refuses is still there.
      setTyped("");
      onStart(startedId);
    },
  });

  const send = (): void => {
    if (!chat.isRunning && typed.trim() !== "") chat.send(typed);
  };
  const sendOnEnter = (event: KeyboardEvent): void => {
    // An input method takes Enter to confirm the characters that it offers.
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  };

  if (openedId && !stored.data) return <NotLoaded query={stored} />;
  return (
    <div className="conversation">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it */}
      <div className="transcript" role="log" aria-label={text.transcript} aria-busy={chat.isRunning} tabIndex={0}>
        <div className="stack">
          {chat.messages.length === 0 && (
            <Empty icon={MessagesSquare} title={text.start(agent.name)} hint={text.startHint} />
          )}
          {chat.messages.map((message, place) => (
            <MessageItem key={place} message={message} isLive={chat.isRunning && place === chat.messages.length - 1} />
          ))}
          {chat.isRunning && (
            <>
              <WaitingApprovals agentId={agent.id} />
              <p className="row muted small">
                <Spinner />
                {text.working}
              </p>
            </>
          )}
          {chat.lastReply && <Ending reply={chat.lastReply} />}
          <Failure error={chat.error} />
        </div>
      </div>
      <div className="composer">
        <textarea
          className="growing"
          rows={1}
          aria-label={text.message}
          placeholder={text.placeholder}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={sendOnEnter}
        />
        {chat.isRunning ? (
          <IconButton variant="plain" icon={Square} label={text.stop} onClick={chat.stop} />
        ) : (
          <IconButton variant="primary" icon={ArrowUp} label={text.send} onClick={send} />
        )}
      </div>
    </div>
  );
}

function Ending({ reply: { finishReason, usage } }: { reply: ChatReply }): ReactNode {
  const text = useChatText();
  const format = useFormat();
  const isWhole = finishReason === "stop" || finishReason === "return_direct";
  return (
    <>
      {!isWhole && <Notice tone="warning">{text.cutShort[finishReason]}</Notice>}
      {usage.totalTokens > 0 && (
        <p className="field-hint">{text.usage(format.number(usage.inputTokens), format.number(usage.outputTokens))}</p>
      )}
    </>
  );
}
