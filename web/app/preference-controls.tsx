import { Monitor, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { choicesOf, Segmented } from "../ui/controls.tsx";
import { usePreferences } from "./preferences.tsx";
import { useAppText } from "./text.ts";

const LANGUAGES = choicesOf({ en: "EN", "zh-CN": "中文" });
const THEME_ICONS = { system: Monitor, light: Sun, dark: Moon };

export function PreferenceControls(): ReactNode {
  const text = useAppText();
  const { language, setLanguage, theme, setTheme } = usePreferences();
  const themes = choicesOf(text.themes).map((choice) => ({ ...choice, icon: THEME_ICONS[choice.value] }));
  return (
    <div className="preferences">
      <Segmented label={text.language} choices={LANGUAGES} value={language} onChange={setLanguage} />
      <Segmented label={text.theme} choices={themes} value={theme} onChange={setTheme} />
    </div>
  );
}
