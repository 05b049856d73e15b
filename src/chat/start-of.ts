/** The first `length` characters, or one less where that would split a surrogate pair. */
export function startOf(text: string, length: number): string {
  return text.slice(0, boundaryAt(text, length));
}

/** `position`, or the one before it if it is inside a surrogate pair. */
export function boundaryAt(text: string, position: number): number {
  return (text.codePointAt(position - 1) ?? 0) > 0xffff ? position - 1 : position;
}
