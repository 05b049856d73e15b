import type { ReactNode } from "react";
import { AdminOnly } from "../app/session.tsx";
import { useWords } from "../text/words.ts";
import { Button } from "./button.tsx";

interface SaveFooterProps {
  isSaving: boolean;
  /** What stands before the button that saves. */
  actions?: ReactNode;
  /** What came of pressing a button. */
  children: ReactNode;
}

export function SaveFooter({ isSaving, actions, children }: SaveFooterProps): ReactNode {
  const words = useWords();
  return (
    <AdminOnly>
      <div className="form-footer">
        {children}
        <div className="form-actions">
          {actions}
          <Button type="submit" variant="primary" busy={isSaving}>
            {words.save}
          </Button>
        </div>
      </div>
    </AdminOnly>
  );
}
