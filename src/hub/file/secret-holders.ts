import type { SecretText } from "../../domain/masks.ts";
import { nameKey, toolPrefixOf } from "../../domain/names.ts";
import { type ProviderSettings, rewriteProviderSecrets } from "../../domain/provider.ts";
import type { ServerSettings } from "../../domain/server.ts";
import { rewriteSecrets } from "../../domain/server-secrets.ts";

/** A kind of settings that can hold secrets. */
export interface Holder<Settings> {
  /** A stored secret goes back only to the server or provider that it came from. */
  ownerOf(settings: Settings): string;
  /** What the names of its secrets start with. */
  prefixOf(settings: Settings): string;
  rewrite(settings: Settings, rewrite: (text: SecretText) => string): Settings;
}

export const SERVER: Holder<ServerSettings> = {
  ownerOf: ({ name }) => `server ${nameKey(name)}`,
  prefixOf: toolPrefixOf,
  rewrite: rewriteSecrets,
};

export const PROVIDER: Holder<ProviderSettings> = {
  ownerOf: ({ name }) => `provider ${nameKey(name)}`,
  prefixOf: ({ name }) => name,
  rewrite: rewriteProviderSecrets,
};

export type PlacedText = Pick<SecretText, "place" | "text">;

/** Every text of the settings that could hold a secret, in order. */
export function textsOf<Settings>(holder: Holder<Settings>, settings: Settings): PlacedText[] {
  const texts: PlacedText[] = [];
  holder.rewrite(settings, ({ place, text }) => {
    texts.push({ place, text });
    return text;
  });
  return texts;
}
