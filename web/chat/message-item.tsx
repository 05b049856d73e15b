import { Check, CircleSlash, X } from "lucide-react";
import type { ReactNode } from "react";
import { useFormat } from "../text/format.ts";
import { useHubText } from "../text/hub-text.ts";
import { useToolText } from "../tools/text.ts";
import { Spinner } from "../ui/button.tsx";
import { TextBlock } from "../ui/code.tsx";
import { Notice } from "../ui/feedback.tsx";
import type { ChatCall, Message } from "./messages.ts";
import { useChatText } from "./text.ts";

export function MessageItem({ message, isLive }: { message: Message; isLive: boolean }): ReactNode {
  const hubText = useHubText();
  const { role, content, toolCalls } = message;
  if (role === "error") return <Notice tone="danger">{hubText(content)}</Notice>;
  return (
    <div className="message" data-role={role}>
      {content && <p className="prose">{content}</p>}
      {toolCalls.map((call) => (
        <CallItem key={call.id} call={call} isRunning={isLive && call.result === undefined} />
      ))}
    </div>
  );
}

interface CallProps {
  call: ChatCall;
  isRunning: boolean;
}

function CallItem({ call, isRunning }: CallProps): ReactNode {
  const text = useChatText();
  const toolText = useToolText();
  const format = useFormat();
  const progress = isRunning ? call.progress : undefined;
  return (
    <details className="chat-call">
      <summary>
        <CallMark call={call} isRunning={isRunning} />
        <code className="truncate">{call.name}</code>
        <span className="muted small truncate push">
          {call.durationMs === undefined ? progress?.message : format.duration(call.durationMs)}
        </span>
        {progress && (
          <progress aria-label={text.progress} value={progress.total && progress.progress} max={progress.total} />
        )}
      </summary>
      <div className="field">
        <span className="field-hint">{toolText.arguments}</span>
        <TextBlock text={call.arguments} />
        {call.result !== undefined && (
          <>
            <span className="field-hint">{toolText.result}</span>
            <TextBlock text={call.result} />
          </>
        )}
      </div>
    </details>
  );
}

function CallMark({ call: { result, isError }, isRunning }: CallProps): ReactNode {
  const text = useToolText();
  if (isRunning) return <Spinner />;
  if (result === undefined) return <CircleSlash data-tone="neutral" />;
  if (isError) return <X data-tone="danger" aria-label={text.failed} />;
  return <Check data-tone="success" aria-label={text.succeeded} />;
}
