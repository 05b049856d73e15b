import * as z from "zod";
import { Fault } from "./errors.ts";
import { masked, type SecretText, secretsOf, secretTexts, secretValue, unmasked } from "./masks.ts";
import { changesTo, clearable, Id, Name, Time, wholeNumber } from "./schema.ts";
import { isHttpUrl } from "./server.ts";

export const ProviderType = z.enum(["openai-compatible", "anthropic"]);

const OneLine = z
  .string()
  .trim()
  .max(8192)
  .regex(/^\P{Cc}*$/u, "must be one line");

export const providerFields = {
  name: Name,
  type: ProviderType,
  /** Anthropic's own address if it is left out for that type. */
  baseUrl: clearable(OneLine),
  apiKey: clearable(OneLine),
  /** How long the provider may stay silent, before its answer and within it. */
  timeoutSeconds: wholeNumber(1, 3600),
};

export const ProviderView = z.object({ id: Id, ...providerFields, createTime: Time, updateTime: Time });
export const ProviderChanges = changesTo(providerFields, ProviderView);

/** With a model's name, the test also asks that model for a short answer. */
export const ProviderTestRequest = z.strictObject({ modelName: clearable(OneLine).optional() });
export const ProviderTestOutcome = z.object({
  success: z.boolean(),
  message: z.string(),
  models: z.array(z.string()),
  latencyMs: z.int(),
  timestamp: Time,
});

export type ProviderType = z.infer<typeof ProviderType>;
export type ProviderView = z.infer<typeof ProviderView>;
export type ProviderChanges = z.infer<typeof ProviderChanges>;
export type ProviderSettings = Required<ProviderChanges>;
export type ProviderTestOutcome = z.infer<typeof ProviderTestOutcome>;

export const DEFAULT_PROVIDER_SETTINGS: ProviderSettings = {
  name: "",
  type: "openai-compatible",
  baseUrl: null,
  apiKey: null,
  timeoutSeconds: 120,
};

export function rewriteProviderSecrets(
  settings: ProviderSettings,
  rewrite: (text: SecretText) => string,
): ProviderSettings {
  return {
    ...settings,
    baseUrl: secretTexts(settings.baseUrl).map(rewrite)[0] ?? null,
    apiKey: keyTexts(settings.apiKey).map(rewrite)[0] ?? null,
  };
}

export function maskedProvider(settings: ProviderSettings): ProviderSettings {
  return rewriteProviderSecrets(settings, masked);
}

export function secretsOfProvider({ baseUrl, apiKey }: ProviderSettings): string[] {
  return [...secretTexts(baseUrl), ...keyTexts(apiKey)].flatMap(secretsOf);
}

/** The stored settings after a caller's changes, in which a mask stands for the secret that it hides. */
export function changedProvider(stored: ProviderSettings, changes: ProviderChanges): ProviderSettings {
  const settings = { ...stored, ...changes };
  const { baseUrl, apiKey } = changes;
  if (baseUrl) settings.baseUrl = unmasked("baseUrl", secretTexts(baseUrl), secretTexts(stored.baseUrl))[0] ?? null;
  if (apiKey) settings.apiKey = unmasked("apiKey", keyTexts(apiKey), keyTexts(stored.apiKey))[0] ?? null;
  checkBaseUrl(settings);
  return settings;
}

function checkBaseUrl({ type, baseUrl }: ProviderSettings): void {
  const isFit = baseUrl === null ? type === "anthropic" : baseUrl.includes("$") || isHttpUrl(baseUrl);
  if (!isFit) throw new Fault(400, "baseUrl: must be an http or https address, such as http://localhost:11434/v1.");
}

function keyTexts(key: string | null): SecretText[] {
  return key ? [secretValue("apiKey", key)] : [];
}
