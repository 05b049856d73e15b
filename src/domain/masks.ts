import { type SecretSpan, secretsInText, secretsInValue } from "./credentials.ts";
import { Fault } from "./errors.ts";

export const STARS = "****";
const MASK = /^(?:.{3}\*{4}.{4}|\*{4})$/su;

/** One text of a setting, such as an argument or a header's value, with the secrets in it. */
export interface SecretText {
  text: string;
  spans: SecretSpan[];
}

interface StoredSecret {
  label: string;
  value: string;
  mask: string;
}

export function maskOf(secret: string): string {
  const characters = [...secret];
  if (characters.length < 16) return STARS;
  return characters.slice(0, 3).join("") + STARS + characters.slice(-4).join("");
}

export function secretValue(label: string, text: string): SecretText {
  return { text, spans: secretsInValue(label, text) };
}

export function secretArguments(args: readonly string[]): SecretText[] {
  return args.map((text, index) => ({ text, spans: secretsInText(text, args[index - 1]) }));
}

export function secretsOf({ text, spans }: SecretText): string[] {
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

/**
 * Puts the stored secrets back in place of their masks, in the texts sent for one field.
 * A mask is found by its label, or anywhere if it shows enough of its secret to be told from the others.
 */
export function unmasked(field: string, sent: SecretText[], stored: SecretText[]): string[] {
  const secrets = stored.flatMap(({ text, spans }) =>
    spans.map(({ label, start, end }): StoredSecret => {
      const value = text.slice(start, end);
      return { label: label.toLowerCase(), value, mask: maskOf(value) };
    }),
  );
  const refuse = (where: string): never => {
    throw new Fault(400, `${field}: the mask ${where} matches no single stored secret. Type the value itself.`);
  };
  const onlyValue = (candidates: StoredSecret[]): string | undefined =>
    new Set(candidates.map(({ value }) => value)).size === 1 ? candidates[0]?.value : undefined;

  const restore = (secretText: SecretText): string => {
    const restored: string[] = [];
    const hold = (value: string): string => `\0${restored.push(value) - 1}\0`;
    let text = replaceSecrets(secretText, (mask, label) => {
      if (!MASK.test(mask)) return mask;
      const alike = secrets.filter((secret) => secret.mask === mask);
      const sameLabel = onlyValue(alike.filter((secret) => secret.label === label.toLowerCase()));
      return hold(sameLabel ?? (mask === STARS ? undefined : onlyValue(alike)) ?? refuse(`given for ${label}`));
    });
    for (const { mask } of secrets) {
      if (mask === STARS || !text.includes(mask)) continue;
      const value = onlyValue(secrets.filter((secret) => secret.mask === mask)) ?? refuse(mask);
      text = text.replaceAll(mask, hold(value));
    }
    if (/(?<!\*)\*{4}(?!\*)/.test(text) && !secretsOf(secretText).includes(text)) refuse(`in ${masked(secretText)}`);
    return text.replace(/\0(\d+)\0/g, (_, index: string) => restored[Number(index)] ?? "");
  };

  return sent.map((secretText) => {
    if (!secretText.text.includes(STARS)) return secretText.text;
    // Texts that come back as they were shown pair up in order, which also tells equal masks apart.
    const isTwin = (other: SecretText, shown: string): boolean =>
      shown === secretText.text && other.spans[0]?.label === secretText.spans[0]?.label;
    const sentTwins = sent.filter((other) => isTwin(other, other.text));
    const storedTwins = stored.filter((other) => isTwin(other, masked(other)));
    const original = sentTwins.length === storedTwins.length ? storedTwins[sentTwins.indexOf(secretText)] : undefined;
    return original?.text ?? restore(secretText);
  });
}
