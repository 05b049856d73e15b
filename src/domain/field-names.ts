/** The field that a problem starts with, as in `url: …`, `oauth.scope: …`, `envJson.HOME: …` or `argsJson[0]: …`. */
const AT_START = /(?<=^|; )(?:oauth\.)?(\w+)(?:\.([^\s:]+)|\[(\d+|".*?")\])?(?=: )/;
/** Within a sentence, only what cannot be an English word. */
const IN_SENTENCE = /(?<=[ (])(?:oauth\.(\w+)|\?(force)=true|(cwd|[a-z]+(?:[A-Z][a-z]+)+))\b/;
const FIELD = new RegExp(`${AT_START.source}|${IN_SENTENCE.source}`, "g");
/** From here on, a message quotes a server or a provider. */
const QUOTATION = /\n|It said: |$/;

/** A message of the hub's, with its REST fields called what the reader knows them as: an option, or a form's label. */
export function renameFields(message: string, nameOf: (field: string) => string | undefined): string {
  const end = message.search(QUOTATION);
  const renamed = message.slice(0, end).replace(FIELD, (written, field, key, subscript, oauthField, flag, word) => {
    const name = nameOf(field ?? oauthField ?? flag ?? word);
    const part = key ?? (/^\d+$/.test(subscript) ? Number(subscript) + 1 : subscript);
    if (name === undefined) return written;
    return part === undefined ? name : `${name} (${part})`;
  });
  return renamed + message.slice(end);
}
