import { EnvHttpProxyAgent } from "undici";
import * as z from "zod";
import type { ProviderSettings } from "../../domain/provider.ts";
import { readAnswer } from "./answer.ts";
import type { ModelAnswer, ModelRequest } from "./model.ts";
import { promptOf } from "./prompt.ts";
import { ProviderLink } from "./provider-link.ts";
import { ExactJson, sdkModel } from "./sdk.ts";

const ModelList = z.object({ data: z.array(z.object({ id: z.string() })) });

/** Requests to providers. Each is sent once, and fails with a `Fault` that holds no secret. */
export class Models {
  private readonly dispatcher = new EnvHttpProxyAgent({ proxyTunnel: false });
  private readonly links = new WeakMap<ProviderSettings, ProviderLink>();

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  /** The answer is always streamed from the provider: only then can a slow model be told from a silent one. */
  async ask(request: ModelRequest): Promise<ModelAnswer> {
    const { provider, modelName, tools, sampling, signal, onText } = request;
    const link = this.linkTo(provider.settings);
    const exact = new ExactJson();
    const model = await sdkModel(provider.settings.type, modelName, link, exact);
    const prompt = promptOf(request, exact);
    const ended = new AbortController();
    const end = (): void => ended.abort();
    signal.throwIfAborted();
    signal.addEventListener("abort", end);
    try {
      const { stream } = await model.doStream({
        ...sampling,
        prompt,
        tools: tools.map(({ name, description, schema }) => ({
          type: "function",
          name,
          description,
          inputSchema: schema,
        })),
        // With this on, each tool gets a field that other servers of Anthropic's format refuse.
        providerOptions: { anthropic: { toolStreaming: false } },
        abortSignal: ended.signal,
      });
      return await readAnswer(stream, onText);
    } catch (error) {
      end();
      signal.throwIfAborted();
      throw link.explain(error);
    } finally {
      signal.removeEventListener("abort", end);
    }
  }

  async list(settings: ProviderSettings, signal: AbortSignal): Promise<string[]> {
    const link = this.linkTo(settings);
    const headers = settings.type === "anthropic" ? { "anthropic-version": "2023-06-01" } : undefined;
    try {
      const response = await link.send({ path: "/models", headers, signal });
      // A parser's message would quote the start of the body, which may be half of a secret.
      const list = ModelList.safeParse(await response.json().catch(() => undefined));
      if (!list.success) throw new Error("It sent no list of models. Check baseUrl, which usually ends in /v1.");
      return list.data.data.map(({ id }) => id);
    } catch (error) {
      throw link.explain(error);
    }
  }

  async close(): Promise<void> {
    await this.dispatcher.destroy();
  }

  private linkTo(settings: ProviderSettings): ProviderLink {
    const link = this.links.get(settings) ?? new ProviderLink(settings, this.dispatcher, this.env);
    this.links.set(settings, link);
    return link;
  }
}
