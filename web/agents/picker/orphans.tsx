import type { ReactNode } from "react";
import type { BindingView } from "../../../src/domain/binding.ts";
import { useQuickAction } from "../../api/actions.ts";
import { request } from "../../api/request.ts";
import { AdminOnly } from "../../app/session.tsx";
import type { Tone } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/feedback.tsx";
import { NameList } from "../../ui/name-list.tsx";
import { usePickerText } from "./text.ts";

/** An orphan that denies a tool or asks for approval. The hub lets it stay, and refuses to save any other. */
export function isKeptOrphan({ status, enabled, approval }: BindingView): boolean {
  return status === "orphan" && (enabled === false || approval === true);
}

function isOrphanedGrant(binding: BindingView): boolean {
  return binding.status === "orphan" && !isKeptOrphan(binding);
}

export function Orphans({ path, bindings }: { path: string; bindings: BindingView[] }): ReactNode {
  const text = usePickerText();
  const grants = bindings.filter(isOrphanedGrant);
  const keepOnly = (isKept: (binding: BindingView) => boolean) => () => request("PUT", path, bindings.filter(isKept));
  return (
    <>
      <OrphanNotice
        tone="danger"
        title={text.orphans(grants.length)}
        hint={text.orphansHint}
        orphans={grants}
        clearLabel={text.clearOrphans}
        clear={keepOnly((binding) => !isOrphanedGrant(binding))}
      />
      <OrphanNotice
        tone="neutral"
        title={text.keptOrphans}
        hint={text.keptOrphansHint}
        orphans={bindings.filter(isKeptOrphan)}
        clearLabel={text.dropKeptOrphans}
        clear={keepOnly(({ status }) => status !== "orphan")}
      />
    </>
  );
}

interface OrphanNoticeProps {
  tone: Tone;
  title: string;
  hint: string;
  orphans: BindingView[];
  clearLabel: string;
  clear(): Promise<unknown>;
}

function OrphanNotice({ tone, title, hint, orphans, clearLabel, clear }: OrphanNoticeProps): ReactNode {
  const clearing = useQuickAction(clear);
  if (orphans.length === 0) return null;
  const action = (
    <AdminOnly>
      <Button busy={clearing.isPending} onClick={() => clearing.mutate()}>
        {clearLabel}
      </Button>
    </AdminOnly>
  );
  return (
    <Notice tone={tone} title={title} action={action}>
      {hint}
      <NameList names={orphans.map(({ toolName }) => toolName)} />
    </Notice>
  );
}
