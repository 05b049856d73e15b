import { createContext, type ReactNode, use, useLayoutEffect, useMemo, useState } from "react";

type Language = "en" | "zh-CN";
type Theme = "system" | "light" | "dark";

interface Preferences {
  language: Language;
  theme: Theme;
  setLanguage(language: Language): void;
  setTheme(theme: Theme): void;
}

const PreferencesContext = createContext<Preferences | null>(null);

export function PreferencesProvider({ children }: { children: ReactNode }): ReactNode {
  const browserLanguage = navigator.language.startsWith("zh") ? "zh-CN" : "en";
  const [language, setLanguage] = useStored<Language>("language", ["en", "zh-CN"], browserLanguage);
  const [theme, setTheme] = useStored<Theme>("theme", ["system", "light", "dark"], "system");

  useLayoutEffect(() => {
    document.documentElement.lang = language;
    document.documentElement.dataset.theme = theme;
  }, [language, theme]);

  const preferences = useMemo(
    () => ({ language, theme, setLanguage, setTheme }),
    [language, theme, setLanguage, setTheme],
  );
  return <PreferencesContext value={preferences}>{children}</PreferencesContext>;
}

export function usePreferences(): Preferences {
  return use(PreferencesContext) as Preferences;
}

/** A choice that this browser remembers. */
export function useStored<Value extends string>(
  name: string,
  choices: Value[],
  fallback: Value,
): [Value, (value: Value) => void] {
  const key = `toolyard.${name}`;
  const [value, setValue] = useState(() => choices.find((choice) => choice === localStorage.getItem(key)) ?? fallback);
  const store = (chosen: Value): void => {
    localStorage.setItem(key, chosen);
    setValue(chosen);
  };
  return [value, store];
}
