const OPENING_FENCE = /^(\s*)```\w*/;
const CLOSING_FENCE = /```\s*$/;
const TYPESET = /[“”‘’\u200B]|(?! )\p{Zs}/u;

export const LINE_END = /\r\n?|\n/;

/** Takes off the Markdown fence around a whole text, and keeps its line numbers. A fence within it may be a value's. */
export function withoutFence(text: string): string {
  return OPENING_FENCE.test(text) ? text.replace(OPENING_FENCE, "$1").replace(CLOSING_FENCE, "") : text;
}

/** For a syntax error on this line, a sentence on its likely cause if that is hard to see, and else nothing. */
export function typesetHint(text: string, line: number): string {
  const isTypeset = TYPESET.test(text.split(LINE_END, line).at(-1) ?? "");
  return isTypeset ? " That line has a curly quote or an unusual space, as web pages do. Type it again." : "";
}
