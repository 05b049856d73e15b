const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cf}\u007f-\u009f\u2028\u2029]/gu;

/** The same JSON, with the characters that a reader would not see spelled as escapes. A model does see them. */
export function visibleJson(json: string): string {
  return json.replace(INVISIBLE, (character) => character.split("").map(escapeOf).join(""));
}

function escapeOf(codeUnit: string): string {
  return `\\u${codeUnit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
