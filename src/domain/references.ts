/** A reference that cannot be expanded. */
class BadReference extends Error {}

export type Variables = (name: string) => string | undefined;

interface Reference {
  name: string;
  fallback: string | undefined;
  /** Written with more than one `$`, which makes it text. */
  isEscaped: boolean;
  written: string;
}

const CANDIDATE = /(?<!\$)(\$+)(?:\{([A-Za-z_]\w*)(?::-([^}]*))?\}|([A-Za-z_]\w*))/g;
const UPPER_CASE = /^[^a-z]*[A-Z][^a-z]*$/;
const ENDS_IN_LETTER_OR_DIGIT = /[\p{L}\p{N}]$/u;
const LONE_REFERENCE = /^(?:Bearer )?\$(?:[A-Za-z_]\w*|\{[A-Za-z_]\w*(?::-([^}]*))?\})$/d;

export function expandReferences(text: string, variables: Variables): string {
  return replaceReferences(text, ({ name, fallback, isEscaped, written }) => {
    if (isEscaped) return written.slice(1);
    if (/^TOOLYARD_/i.test(name)) {
      throw new BadReference(`The variable ${name} belongs to the hub and cannot be referred to. Use another name.`);
    }
    const value = variables(name);
    const expanded = fallback === undefined ? value : value || fallback;
    if (expanded !== undefined) return expanded;
    throw new BadReference(
      `The variable ${name} is not set. Set it where the hub starts, or write \${${name}:-default}. If it was meant as text, double its $.`,
    );
  });
}

/** Writes `text` so that expanding it gives `text` back. */
export function escapeReferences(text: string): string {
  return replaceReferences(text, ({ written }) => `$${written}`);
}

/** If `value` is only a reference, perhaps after `Bearer `: where its default stands, if it has one. */
export function loneReference(value: string): { fallbackRange: [number, number] | undefined } | undefined {
  const match = LONE_REFERENCE.exec(value);
  return match ? { fallbackRange: match.indices?.[1] } : undefined;
}

function replaceReferences(text: string, replace: (reference: Reference) => string): string {
  return text.replace(
    CANDIDATE,
    (written: string, dollars: string, braced?: string, fallback?: string, bare = "", at = 0): string => {
      const before = text.slice(Math.max(0, at - "Bearer ".length), at);
      const isReference =
        braced !== undefined ||
        written === text ||
        before === "Bearer " ||
        (UPPER_CASE.test(bare) && !ENDS_IN_LETTER_OR_DIGIT.test(before));
      return isReference
        ? replace({ name: braced ?? bare, fallback, isEscaped: dollars.length > 1, written })
        : written;
    },
  );
}
