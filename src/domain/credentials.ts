import { loneReference } from "./references.ts";

/** Where a secret stands in a text, and the flag, key or role that it stands under. */
export interface SecretSpan {
  label: string;
  start: number;
  end: number;
}

const CREDENTIAL_WORD =
  /^(key|auth|pass|pw|pat|sig|signature|bearer|jwt|dsn|cookie|credentials?|creds)$|(token|secret|passw(or)?d|passphrase|pwd|apikey|accesskey|secretkey|privatekey|authorization)$/;
/** `--token-file` and `AUTH_URL` say where a credential is, and are not one. */
const POINTER_WORD = /^(file|path|dir|url|uri|endpoint|env|name|type|mode|method|limit|timeout|port)$/;

/** Each captures a name, then the value given to it. A value is a secret if the name is credential-like. */
const NAMED_VALUES = [
  /^(?:--?[\w-]+=)?([\w.-]+)=(.+)$/dgs,
  /^([\w.-]+)=(.+)$/dgs,
  /^(?:--?[\w-]+=|-H)?([\w-]+):(?!\/\/)\s*(.+)$/dgs,
  /[?&;#\s"']([\w.-]+)=["']?([^&;#\s"']+)/dg,
  /(?<![\w-])(--?[\w-]+) +["']?(?!--)([^\s"']+)/dg,
  /["']([\w-]+): *([^"']+)["']/dg,
  /"([\w.-]+)"\s*:\s*"((?:[^"\\]|\\.)+)"/dg,
  /\$\{(\w+):-([^}]+)\}/dg,
];
const URL_PASSWORD = /:\/\/[^\s/:@]*:(?!\d+[/?#])([^\s/]+|[^\s@]+)@/dg;
const URL_PARTS = /:\/\/(?:([^\s/:@]+)[^\s/]*@)?[^\s/?#]*([^\s"']*)/dg;
const KNOWN_TOKEN = /^(?:[sprk]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|ntn_|AIza|eyJ)[\w.-]{12,}$/;
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;

export function isCredentialName(name: string): boolean {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g)?.map((word) => word.toLowerCase()) ?? [];
  return (
    words[0] !== "no" && !POINTER_WORD.test(words.at(-1) ?? "") && words.some((word) => CREDENTIAL_WORD.test(word))
  );
}

/** The secret part of a value that is secret by its place, such as an env or header value. */
export function secretsInValue(label: string, value: string, offset = 0): SecretSpan[] {
  const reference = loneReference(value);
  const range = reference ? reference.fallbackRange : ([0, value.length] as const);
  return range && range[1] > range[0] ? [{ label, start: offset + range[0], end: offset + range[1] }] : [];
}

/** The credentials in a URL or a command-line argument that may follow a flag, in order and without overlap. */
export function secretsInText(text: string, flag = ""): SecretSpan[] {
  if (isCredentialName(flag) && !text.startsWith("--")) return secretsInValue(flag, text);
  if (KNOWN_TOKEN.test(text)) return secretsInValue("token", text);

  const spans = [...namedSecrets(text), ...urlSecrets(text)].sort((a, b) => a.start - b.start || b.end - a.end);
  const merged: SecretSpan[] = [];
  for (const span of spans) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push(span);
  }
  return merged;
}

function* namedSecrets(text: string): Iterable<SecretSpan> {
  for (const pattern of NAMED_VALUES) {
    for (const match of text.matchAll(pattern)) {
      const [, name = "", value = ""] = match;
      if (isCredentialName(name)) yield* secretsInValue(name, value, startOf(match, 2));
    }
  }
}

function* urlSecrets(text: string): Iterable<SecretSpan> {
  for (const match of text.matchAll(URL_PASSWORD)) yield* secretsInValue("password", match[1] ?? "", startOf(match, 1));
  for (const match of text.matchAll(URL_PARTS)) {
    for (const group of [1, 2]) {
      for (const segment of (match[group] ?? "").matchAll(/[^/?&=#]+/g)) {
        if (isTokenLike(segment[0])) yield* secretsInValue("token", segment[0], startOf(match, group) + segment.index);
      }
    }
  }
}

function isTokenLike(segment: string): boolean {
  if (segment.length < 16 || segment.includes("${")) return false;
  const isRandom = (run: string): boolean =>
    /\d/.test(run) ? /[a-z]/i.test(run) : run.length >= 20 && /[a-z]/.test(run) && /.[A-Z]{2}/.test(run);
  return KNOWN_TOKEN.test(segment) || UUID.test(segment) || (segment.match(/[a-z0-9]{10,}/gi) ?? []).some(isRandom);
}

function startOf(match: RegExpExecArray, group: number): number {
  return match.indices?.[group]?.[0] ?? 0;
}
