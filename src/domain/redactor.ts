import { isCredentialName, secretsInText } from "./credentials.ts";
import { STARS, secretsOf } from "./masks.ts";

/** Below this, a value such as `true` or `3` would blot out ordinary words, so only its name can make it a secret. */
const MIN_UNNAMED_SECRET_LENGTH = 8;
const MIN_SECRET_LENGTH = 3;
const KEPT_PASSING_SECRETS = 16;
/** A diagnosis has to show these. */
const PUBLIC_VARIABLE = /^(PATH|HOME|USERPROFILE|PWD|TMPDIR|TEMP|TMP)$/i;
/** What the JSON writers of Python and of Go escape, and JavaScript's does not. */
const ESCAPED_BY_OTHERS = [/[\u007f-\uffff]/g, /[<>&]/g];

/** Takes known secrets out of text that is about to be logged or shown. */
export class Redactor {
  private readonly lasting = new Set<string>();
  private passing: string[] = [];
  private longestFirst: string[] | undefined;

  add(secret: string): void {
    this.lasting.add(secret);
    this.longestFirst = undefined;
  }

  /** Learns a secret that is replaced again and again, such as an access token. Only the latest few are kept. */
  addPassing(secret: string): void {
    this.passing = [...this.passing.filter((known) => known !== secret), secret].slice(-KEPT_PASSING_SECRETS);
    this.longestFirst = undefined;
  }

  /** Learns the value of a variable or a header. */
  addNamed(name: string, value: string): void {
    if (PUBLIC_VARIABLE.test(name)) return;
    if (value.length >= MIN_UNNAMED_SECRET_LENGTH || isCredentialName(name)) this.add(value);
    for (const part of secretsOf({ text: value, spans: secretsInText(value) })) this.add(part);
  }

  clean(text: string): string {
    this.longestFirst ??= [...new Set([...this.lasting, ...this.passing].flatMap(formsOf))].sort(
      (a, b) => b.length - a.length,
    );
    return this.longestFirst.reduce((cleaned, secret) => cleaned.replaceAll(secret, STARS), text);
  }
}

/** A secret, and the spellings that it has in a URL, in JSON and on separate lines. */
function formsOf(secret: string): string[] {
  const lines = secret.split(/\r?\n/).filter((line) => line.length >= MIN_UNNAMED_SECRET_LENGTH);
  const withoutScheme = secret.replace(/^(Bearer|Basic|Token) +/i, "");
  const forms = [secret, withoutScheme, ...urlFormsOf(withoutScheme), ...jsonFormsOf(withoutScheme), ...lines];
  return forms.filter((form) => form.length >= MIN_SECRET_LENGTH);
}

function urlFormsOf(secret: string): string[] {
  // Half a character would make encodeURIComponent throw.
  const wellFormed = Buffer.from(secret).toString();
  return [new URLSearchParams({ "": secret }).toString().slice(1), encodeURIComponent(wellFormed)];
}

/** Each comes escaped twice as well, since a tool's result is JSON whose text is often JSON again. */
function jsonFormsOf(secret: string): string[] {
  const inString = (text: string): string => JSON.stringify(text).slice(1, -1);
  const asEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const plain = inString(secret);
  const forms = [plain, ...ESCAPED_BY_OTHERS.map((characters) => plain.replace(characters, asEscape))];
  return [...forms, ...forms.map(inString)];
}
