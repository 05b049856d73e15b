import type { AnthropicProvider } from "@ai-sdk/anthropic";
import type { ProviderType } from "../../domain/provider.ts";
import type { ProviderLink } from "./provider-link.ts";
import type { RequestBody } from "./request-body.ts";

type LanguageModel = ReturnType<AnthropicProvider["languageModel"]>;
type SdkOptions = Parameters<LanguageModel["doStream"]>[0];
export type SdkMessage = SdkOptions["prompt"][number];
export type SdkStream = Awaited<ReturnType<LanguageModel["doStream"]>>["stream"];

/** The SDK puts this before each path, and the link has the real address. */
const BASE_URL = "https://provider.invalid";

/**
 * One model, through the AI SDK's model layer. That layer fetches no URL that a message names, repeats no request, runs
 * no tool, and hands over arguments as the text that the model wrote.
 */
export class SdkModel {
  /** The signal is all that the SDK passes on unchanged from a request to its `fetch`. */
  private readonly bodies = new WeakMap<AbortSignal, RequestBody>();
  private readonly model: Promise<LanguageModel>;

  constructor(
    type: ProviderType,
    modelName: string,
    private readonly link: ProviderLink,
  ) {
    this.model = this.load(type, modelName);
  }

  /** Each request needs a signal of its own. */
  async stream(options: SdkOptions & { abortSignal: AbortSignal }, body: RequestBody): Promise<SdkStream> {
    this.bodies.set(options.abortSignal, body);
    // Otherwise the SDK may get JSON out of Anthropic with a tool of its own, in place of the agent's.
    const providerOptions = options.responseFormat && { anthropic: { structuredOutputMode: "outputFormat" } };
    return (await (await this.model).doStream({ ...options, providerOptions })).stream;
  }

  private async load(type: ProviderType, modelName: string): Promise<LanguageModel> {
    const settings = { baseURL: BASE_URL, fetch: this.send.bind(this) as typeof fetch };
    if (type === "anthropic") {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      // Given no key, the SDK would look for one in the hub's environment.
      return createAnthropic({ ...settings, apiKey: "set by the link" }).languageModel(modelName);
    }
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    // The SDK files Gemini's thought signatures under this name, and sends back only those under "google".
    const options = { ...settings, name: "google", includeUsage: true, supportsStructuredOutputs: true };
    return createOpenAICompatible(options).chatModel(modelName);
  }

  private send(url: string, request: { headers: Record<string, string>; body: string; signal: AbortSignal }): unknown {
    const { "x-api-key": _, ...headers } = request.headers;
    const { signal } = request;
    const body = this.bodies.get(signal)?.complete(request.body);
    return this.link.send({ path: url.slice(BASE_URL.length), headers, body, signal });
  }
}
