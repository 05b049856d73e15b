import type { ReactNode } from "react";
import type { Action } from "../api/actions.ts";
import { useWords } from "../text/words.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Failure } from "./feedback.tsx";
import { Form } from "./form.tsx";

interface FormDialogProps {
  title: string;
  submitLabel: string;
  action: Action;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog({ title, submitLabel, action, onClose, children }: FormDialogProps): ReactNode {
  const words = useWords();
  return (
    <Dialog title={title} onClose={onClose}>
      <Form error={action.error} onSubmit={() => action.mutate()}>
        {children}
        <Failure error={action.error} />
        <div className="form-actions">
          <Button onClick={onClose}>{words.cancel}</Button>
          <Button type="submit" variant="primary" busy={action.isPending}>
            {submitLabel}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
