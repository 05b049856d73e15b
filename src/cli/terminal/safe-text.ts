/** What moves the cursor, starts an escape sequence or reorders the text around it. Tabs and line feeds do not. */
const UNSAFE = /[^\P{Cc}\t\n]|[\p{Bidi_Control}\u2028\u2029]/gu;

/** Spells each unsafe character as `\uXXXX`. In JSON text that is the same value, so scripts lose nothing. */
export function safeText(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
