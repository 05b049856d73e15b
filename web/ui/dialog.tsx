import { Trash2, X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { useAction } from "../api/actions.ts";
import { request } from "../api/request.ts";
import { useWords } from "../text/words.ts";
import { Button, IconButton } from "./button.tsx";
import { Failure } from "./feedback.tsx";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser holds the focus inside it, and gives it back afterwards. */
export function Dialog({ title, wide, onClose, children }: DialogProps): ReactNode {
  const words = useWords();
  const titleId = useId();
  const element = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);

  return (
    <dialog ref={element} className="dialog" data-wide={wide} aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
      <IconButton className="dialog-close" icon={X} label={words.close} onClick={onClose} />
    </dialog>
  );
}

interface DeleteButtonProps {
  /** Says what will be done to which thing, such as "Delete github". */
  label: string;
  consequence: string;
  path: string;
  verb?: string;
  onDeleted?(): void;
}

/** Deletes what is at `path`, after asking. */
export function DeleteButton({ label, consequence, path, verb, onDeleted }: DeleteButtonProps): ReactNode {
  const words = useWords();
  const [isAsking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  const remove = useAction(() => request("DELETE", path).then(onDeleted), { onSuccess: close });
  return (
    <>
      <IconButton icon={Trash2} label={label} onClick={() => setAsking(true)} />
      {isAsking && (
        <Dialog title={label} onClose={close}>
          <p className="muted">{consequence}</p>
          <Failure error={remove.error} />
          <div className="form-actions">
            <Button onClick={close}>{words.cancel}</Button>
            <Button variant="danger" busy={remove.isPending} onClick={() => remove.mutate()}>
              {verb ?? words.delete}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
