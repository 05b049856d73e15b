import { useEffect } from "react";
import { useWords } from "../text/words.ts";

/** Asks before a link, a reload or closing the tab throws away what has been entered. */
export function useUnsavedWarning(isUnsaved: boolean): void {
  const { leaveUnsaved } = useWords();
  useEffect(() => {
    if (!isUnsaved) return undefined;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const guardLink = (event: MouseEvent): void => {
      const isLeaving = (event.target as Element).closest("a[href^='#/']:not([aria-current])");
      if (!isLeaving || confirm(leaveUnsaved)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("click", guardLink, options);
    addEventListener("beforeunload", (event) => event.preventDefault(), options);
    return () => listening.abort();
  }, [isUnsaved, leaveUnsaved]);
}
