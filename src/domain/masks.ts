import { type SecretSpan, secretsInText, secretsInValue } from "./credentials.ts";
import { Fault } from "./errors.ts";

export const STARS = "****";
const MASK = /^(?:.{3}\*{4}.{4}|\*{4})$/su;

/** One text of a setting, such as an argument or a header's value, with the secrets in it. */
export interface SecretText {
  text: string;
  /** The key or flag that it is given for, if any. */
  place: string;
  spans: SecretSpan[];
}

interface StoredSecret {
  label: string;
  value: string;
  mask: string;
}

function maskOf(secret: string): string {
  const characters = [...secret];
  if (characters.length < 16) return STARS;
  return characters.slice(0, 3).join("") + STARS + characters.slice(-4).join("");
}

export function secretValue(label: string, text: string): SecretText {
  return { text, place: label, spans: secretsInValue(label, text) };
}

export function secretArguments(args: readonly string[]): SecretText[] {
  return args.map((text, index) => {
    const flag = /^--?[\w-]+$/.exec(args[index - 1] ?? "")?.[0] ?? "";
    return { text, place: flag, spans: secretsInText(text, flag) };
  });
}

/** For a setting that is one text, or none: a url, or a command, in which people paste whole command lines. */
export function secretTexts(text: string | null): SecretText[] {
  return secretArguments(text ? [text] : []);
}

export function secretsOf({ text, spans }: Pick<SecretText, "text" | "spans">): string[] {
  return spans.map(({ start, end }) => text.slice(start, end));
}

export function replaceSecrets(
  { text, spans }: SecretText,
  replace: (secret: string, label: string) => string,
): string {
  let result = "";
  let done = 0;
  for (const { label, start, end } of spans) {
    result += text.slice(done, start) + replace(text.slice(start, end), label);
    done = end;
  }
  return result + text.slice(done);
}

export function masked(secretText: SecretText): string {
  return replaceSecrets(secretText, maskOf);
}

/** Puts the stored secrets back in place of their masks, in the texts sent for one field. */
export function unmasked(field: string, sent: SecretText[], stored: SecretText[]): string[] {
  const secrets = stored.flatMap(({ text, spans }) =>
    spans.map(({ label, start, end }): StoredSecret => {
      const value = text.slice(start, end);
      return { label: label.toLowerCase(), value, mask: maskOf(value) };
    }),
  );
  const shown = stored.map((secretText) => ({ ...secretText, original: secretText.text, text: masked(secretText) }));
  return sent.map((secretText) => {
    if (!secretText.text.includes(STARS)) return secretText.text;
    // Texts that come back as they were shown pair up in order, which also tells equal masks apart.
    const isTwin = ({ text, place }: SecretText): boolean => text === secretText.text && place === secretText.place;
    const [sentTwins, shownTwins] = [sent.filter(isTwin), shown.filter(isTwin)];
    const twin = sentTwins.length === shownTwins.length ? shownTwins[sentTwins.indexOf(secretText)] : undefined;
    return twin?.original ?? restored(field, secretText, secrets);
  });
}

/** A mask is found by its label, or anywhere if it shows enough of its secret to be told from the others. */
function restored(field: string, secretText: SecretText, secrets: StoredSecret[]): string {
  const refuse = (mask: string): never => {
    throw new Fault(400, `${field}: the mask ${mask} matches no single stored secret. Type the value itself.`);
  };
  // A secret may hold stars itself, so it stays out of the text until the text has been checked.
  const values: string[] = [];
  const placeholder = (mask: string, label?: string): string => {
    const alike = secrets.filter((secret) => secret.mask === mask);
    const sameLabel = onlyValue(alike.filter((secret) => secret.label === label?.toLowerCase()));
    return `\0${values.push(sameLabel ?? (mask === STARS ? undefined : onlyValue(alike)) ?? refuse(mask)) - 1}\0`;
  };

  let text = replaceSecrets(secretText, (value, label) => (MASK.test(value) ? placeholder(value, label) : value));
  for (const { mask } of secrets)
    if (mask !== STARS && text.includes(mask)) text = text.replaceAll(mask, placeholder(mask));
  const stray = text.split(/[\s=:/@&;]/).find((word) => MASK.test(word));
  if (stray) refuse(stray);
  return text.replace(/\0(\d+)\0/g, (_, index: string) => values[Number(index)] ?? "");
}

function onlyValue(candidates: StoredSecret[]): string | undefined {
  return new Set(candidates.map(({ value }) => value)).size === 1 ? candidates[0]?.value : undefined;
}
