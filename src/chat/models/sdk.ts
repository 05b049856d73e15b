import { randomUUID } from "node:crypto";
import type { AnthropicProvider } from "@ai-sdk/anthropic";
import type { ProviderType } from "../../domain/provider.ts";
import type { ProviderLink } from "./provider-link.ts";

/**
 * The hub uses the AI SDK's model layer, one request at a time. That layer fetches no URL that a message names, repeats
 * no request, runs no tool, and hands over arguments as the text that the model wrote.
 */
export type SdkModel = ReturnType<AnthropicProvider["languageModel"]>;
export type SdkOptions = Parameters<SdkModel["doStream"]>[0];
export type SdkMessage = SdkOptions["prompt"][number];
export type SdkStream = Awaited<ReturnType<SdkModel["doStream"]>>["stream"];

/** The SDK puts this before each path, and the link has the real address. */
const BASE_URL = "https://provider.invalid";

/** Carries JSON text through the SDK, which would round a large integer. */
export class ExactJson {
  private readonly mark = randomUUID();
  private readonly texts: string[] = [];

  standIn(text: string): object {
    return { [this.mark]: this.texts.push(text) - 1 };
  }

  restore(body: string): string {
    if (this.texts.length === 0) return body;
    return body.replace(new RegExp(`\\{"${this.mark}":(\\d+)\\}`, "g"), (_, index) => this.texts[Number(index)] ?? "");
  }
}

/** Loads the SDK for this type of provider, if it is the first use. */
export async function sdkModel(
  type: ProviderType,
  modelName: string,
  link: ProviderLink,
  exact: ExactJson,
): Promise<SdkModel> {
  const send = (
    url: string,
    request: { headers: Record<string, string>; body: string; signal: AbortSignal },
  ): unknown => {
    const { "x-api-key": _, ...headers } = request.headers;
    return link.send({
      path: url.slice(BASE_URL.length),
      headers,
      body: exact.restore(request.body),
      signal: request.signal,
    });
  };
  const settings = { baseURL: BASE_URL, fetch: send as typeof fetch };
  if (type === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // Given no key, the SDK would look for one in the hub's environment.
    return createAnthropic({ ...settings, apiKey: "set by the link" }).languageModel(modelName);
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  // The SDK files Gemini's thought signatures under this name, and sends back only those under "google".
  const provider = createOpenAICompatible({
    ...settings,
    name: "google",
    includeUsage: true,
    supportsStructuredOutputs: true,
  });
  return provider.chatModel(modelName);
}
