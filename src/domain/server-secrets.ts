import { masked, type SecretText, secretArguments, secretTexts, secretValue, unmasked } from "./masks.ts";
import type { OAuthSettings, ServerChanges, ServerSettings } from "./server.ts";

type Values = Record<string, string>;

/** The settings with each text that can hold a secret replaced by `rewrite`'s answer for it. */
export function rewriteSecrets(settings: ServerSettings, rewrite: (text: SecretText) => string): ServerSettings {
  return {
    ...settings,
    command: secretTexts(settings.command).map(rewrite)[0] ?? null,
    args: secretArguments(settings.args).map(rewrite),
    url: secretTexts(settings.url).map(rewrite)[0] ?? null,
    env: withValues(settings.env, valueTexts(settings.env).map(rewrite)),
    headers: withValues(settings.headers, valueTexts(settings.headers).map(rewrite)),
    oauth: withClientSecret(settings.oauth, clientSecretTexts(settings.oauth).map(rewrite)),
  };
}

export function maskedSettings(settings: ServerSettings): ServerSettings {
  return rewriteSecrets(settings, masked);
}

/** The stored settings after a caller's changes, in which a mask stands for the secret that it hides. */
export function withChanges(stored: ServerSettings, changes: ServerChanges): ServerSettings {
  const { command, argsJson, envJson, headersJson, url, oauth, ...plain } = changes;
  const settings = { ...stored, ...plain };
  if (command !== undefined) settings.command = unmaskedText("command", command, stored.command);
  if (argsJson) {
    // A command line that was pasted whole is mended by moving its words, masks and all, to the arguments.
    const commandLine = [...secretTexts(stored.command), ...secretArguments(stored.args)];
    settings.args = unmasked("argsJson", secretArguments(argsJson), commandLine);
  }
  if (envJson) settings.env = unmaskedValues("envJson", envJson, stored.env);
  if (headersJson) settings.headers = unmaskedValues("headersJson", headersJson, stored.headers);
  if (url !== undefined) settings.url = unmaskedText("url", url, stored.url);
  if (oauth !== undefined) {
    const secrets = unmasked("oauth.clientSecret", clientSecretTexts(oauth), clientSecretTexts(stored.oauth));
    settings.oauth = withClientSecret(oauth, secrets);
  }
  return settings;
}

function unmaskedText(field: string, sent: string | null, stored: string | null): string | null {
  return unmasked(field, secretTexts(sent), secretTexts(stored))[0] ?? null;
}

function unmaskedValues(field: string, sent: Values, stored: Values): Values {
  return withValues(sent, unmasked(field, valueTexts(sent), valueTexts(stored)));
}

function clientSecretTexts(oauth: OAuthSettings | null): SecretText[] {
  return oauth?.clientSecret ? [secretValue("clientSecret", oauth.clientSecret)] : [];
}

function withClientSecret(oauth: OAuthSettings | null, [clientSecret]: string[]): OAuthSettings | null {
  return clientSecret === undefined ? oauth : { ...oauth, clientSecret };
}

function valueTexts(values: Values): SecretText[] {
  return Object.entries(values).map(([name, value]) => secretValue(name, value));
}

function withValues(values: Values, replacements: string[]): Values {
  return Object.fromEntries(Object.keys(values).map((name, index) => [name, replacements[index] ?? ""]));
}
