import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useIsAdmin } from "../../app/session.tsx";
import { ServerState } from "../../servers/server-parts.tsx";
import { ToolStatus, ToolSummary } from "../../tools/tool-parts.tsx";
import { Badge } from "../../ui/badge.tsx";
import { type Control, Switch } from "../../ui/controls.tsx";
import { type Group, type PickerTool, tallyOf } from "./groups.ts";
import { EVERYTHING, granted, type Selection, type Target, withGrant, withOption } from "./selection.ts";
import { usePickerText } from "./text.ts";

type Editing = Control<Selection>;

export function EverythingRow(editing: Editing): ReactNode {
  const text = usePickerText();
  return (
    <div className="list-row picker-everything">
      <GrantBox target={EVERYTHING} label={text.everything} {...editing} />
      <span className="tool-summary">
        <strong>{text.everything}</strong>
        <span className="muted small truncate">{text.everythingHint}</span>
      </span>
      <Options target={EVERYTHING} name={text.everything} {...editing} />
    </div>
  );
}

interface GroupRowProps extends Editing {
  group: Group;
  isOpen: boolean;
  onToggle(): void;
}

export function GroupRow({
  group: { title, server, whole, tools },
  isOpen,
  onToggle,
  ...editing
}: GroupRowProps): ReactNode {
  const text = usePickerText();
  const { picked } = tallyOf(editing.value, tools);
  return (
    <div className="list-row picker-group">
      {whole ? (
        <GrantBox target={whole} label={text.wholeServerOf(title)} hasPicks={picked > 0} {...editing} />
      ) : (
        <span className="picker-no-box" />
      )}
      <button type="button" className="picker-group-title" aria-expanded={isOpen} onClick={onToggle}>
        <ChevronRight />
        <strong className="truncate">{title}</strong>
        <span className="muted small">{text.pickedOf(picked, tools.length)}</span>
        {whole && granted(editing.value, whole) && <Badge tone="accent">{text.wholeServer}</Badge>}
      </button>
      {server && server.lastStatus !== "connected" && <ServerState server={server} />}
      {whole && <Options target={whole} name={title} {...editing} />}
    </div>
  );
}

export function ToolRow({ tool, ...editing }: Editing & { tool: PickerTool }): ReactNode {
  return (
    <div className="list-row picker-tool">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: GrantBox is the control */}
      <label>
        <GrantBox target={tool} label={tool.name} {...editing} />
        <ToolSummary name={tool.title} description={tool.description} />
      </label>
      <ToolStatus status={tool.status} />
      <Options target={tool} name={tool.name} {...editing} />
    </div>
  );
}

interface GrantBoxProps extends Editing {
  target: Target;
  label: string;
  hasPicks?: boolean;
}

function GrantBox({ target, label, hasPicks = false, value: selection, onChange }: GrantBoxProps): ReactNode {
  const isGranted = granted(selection, target) !== undefined;
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={isGranted}
      disabled={!useIsAdmin()}
      ref={(box) => {
        if (box) box.indeterminate = hasPicks && !isGranted;
      }}
      onChange={() => onChange(withGrant(selection, target, !isGranted))}
    />
  );
}

function Options({ target, name, value: selection, onChange }: Editing & { target: Target; name: string }): ReactNode {
  const text = usePickerText();
  const isAdmin = useIsAdmin();
  const options = granted(selection, target);
  return (["approval", "returnDirect"] as const).map((option) => (
    <span key={option} className="picker-option">
      {options && (
        <Switch
          aria-label={text[`${option}For`](name)}
          title={text[`${option}Hint`]}
          disabled={!isAdmin}
          value={options[option] === true}
          onChange={(isOn) => onChange(withOption(selection, target, option, isOn))}
        />
      )}
    </span>
  ));
}
