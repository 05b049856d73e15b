import { usePreferences } from "../app/preferences.tsx";

/** Makes the hook that gives one area's text. The Chinese must have exactly the keys and parameters of the English. */
export function catalogue<Text>(english: Text, chinese: NoInfer<Text>): () => Text {
  // biome-ignore lint/correctness/noComponentHookFactories: each catalogue is made once, as its module loads
  return function useText() {
    return usePreferences().language === "en" ? english : chinese;
  };
}

/** An English count, such as "1 tool" or "1,200 tools". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
