import type { ReactNode } from "react";
import { useQuickAction } from "../api/actions.ts";
import { useWords } from "../text/words.ts";
import { Switch } from "./controls.tsx";

interface EnabledSwitchProps {
  of: { name: string; enabled: boolean };
  save(enabled: boolean): Promise<unknown>;
}

/** Moves at once, and goes back if the hub refuses. */
export function EnabledSwitch({ of: { name, enabled }, save }: EnabledSwitchProps): ReactNode {
  const words = useWords();
  const toggle = useQuickAction(save);
  return (
    <span className="enabled-switch">
      <span aria-hidden>{words.enabled}</span>
      <Switch
        aria-label={words.enableItem(name)}
        value={toggle.isPending ? toggle.variables : enabled}
        onChange={(isOn) => toggle.mutate(isOn)}
      />
    </span>
  );
}
