import { X } from "lucide-react";
import { createContext, type ReactNode, use, useCallback, useEffect, useState } from "react";
import { useWords } from "../text/words.ts";
import { IconButton } from "./button.tsx";
import { Notice } from "./feedback.tsx";

const SUCCESS_SHOWN_MS = 3000;

type ShowToast = (tone: "success" | "danger", message: string) => void;

const ToastContext = createContext<ShowToast>(() => {});

/** Shows the latest message. A failure stays until it is closed. */
export function ToastProvider({ children }: { children: ReactNode }): ReactNode {
  const words = useWords();
  const [toast, setToast] = useState<{ tone: "success" | "danger"; message: string }>();
  const show = useCallback<ShowToast>((tone, message) => setToast({ tone, message }), []);

  useEffect(() => {
    if (toast?.tone !== "success") return undefined;
    const timer = setTimeout(() => setToast(undefined), SUCCESS_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast]);

  return (
    <ToastContext value={show}>
      {children}
      <div className="toast" aria-live="polite">
        {toast && (
          <Notice
            tone={toast.tone}
            action={<IconButton icon={X} label={words.close} onClick={() => setToast(undefined)} />}
          >
            {toast.message}
          </Notice>
        )}
      </div>
    </ToastContext>
  );
}

export function useToast(): ShowToast {
  return use(ToastContext);
}
