import type { ReactNode } from "react";
import type { BindingStatus } from "../../src/domain/binding.ts";
import { Status, type Tone } from "../ui/badge.tsx";
import { useToolText } from "./text.ts";

const TONES: Record<BindingStatus, Tone> = {
  connected: "success",
  stale: "warning",
  unavailable: "neutral",
  orphan: "danger",
};

export function ToolStatus({ status }: { status: BindingStatus }): ReactNode {
  const text = useToolText();
  return (
    <Status tone={TONES[status]} title={text.statusHints[status]}>
      {text.statuses[status]}
    </Status>
  );
}

export function ToolSummary({ name, description }: { name: string; description?: string }): ReactNode {
  return (
    <span className="tool-summary" title={description}>
      <code className="truncate">{name}</code>
      <span className="muted small truncate">{description}</span>
    </span>
  );
}
