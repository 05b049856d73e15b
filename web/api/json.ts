/** Like `JSON.parse`, but an integer too large for a number keeps every digit when it is written again. */
export function parseJson(text: string): unknown {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) && context?.source ? JSON.rawJSON(context.source) : value,
  );
}

/** `undefined` for text that is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

export function prettyJson(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

declare global {
  interface JSON {
    rawJSON(source: string): unknown;
  }
}
