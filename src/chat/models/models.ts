import { LRUCache } from "lru-cache";
import { EnvHttpProxyAgent } from "undici";
import * as z from "zod";
import type { ProviderSettings } from "../../domain/provider.ts";
import { proxyOptions } from "../../upstream/http/proxies.ts";
import { readAnswer } from "./answer.ts";
import type { ModelAnswer, ModelRequest } from "./model.ts";
import { promptOf } from "./prompt.ts";
import { jsonOrText } from "./provider-faults.ts";
import { ProviderLink } from "./provider-link.ts";
import { RequestBody } from "./request-body.ts";
import { SdkModel } from "./sdk.ts";

const KEPT_MODELS_PER_PROVIDER = 64;

const ModelList = z.object({ data: z.array(z.object({ id: z.string() })) });

interface Access {
  link: ProviderLink;
  models: LRUCache<string, SdkModel>;
}

/** Requests to providers. Each is sent once, and fails with a `Fault` that holds no secret. */
export class Models {
  private readonly dispatcher = new EnvHttpProxyAgent(proxyOptions());
  private readonly accesses = new WeakMap<ProviderSettings, Access>();

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  /** The answer is always streamed from the provider: only then can a slow model be told from a silent one. */
  async ask(request: ModelRequest): Promise<ModelAnswer> {
    const { provider, modelName, tools, sampling, signal, onText } = request;
    const { link, models } = this.accessTo(provider.settings);
    const body = new RequestBody(provider.settings.type, tools);
    const prompt = promptOf(request, body);
    const ended = new AbortController();
    const end = (): void => ended.abort();
    signal.throwIfAborted();
    signal.addEventListener("abort", end);
    try {
      const stream = await models.memo(modelName).stream({ ...sampling, prompt, abortSignal: ended.signal }, body);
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
    const { link } = this.accessTo(settings);
    const headers = settings.type === "anthropic" ? { "anthropic-version": "2023-06-01" } : undefined;
    try {
      const response = await link.send({ path: "/models", headers, signal });
      const list = ModelList.safeParse(jsonOrText(await response.text()));
      if (!list.success) throw new Error("It sent no list of models. Check baseUrl, which usually ends in /v1.");
      return list.data.data.map(({ id }) => id);
    } catch (error) {
      throw link.explain(error);
    }
  }

  async close(): Promise<void> {
    await this.dispatcher.destroy();
  }

  private accessTo(settings: ProviderSettings): Access {
    const known = this.accesses.get(settings);
    if (known) return known;
    const link = new ProviderLink(settings, this.dispatcher, this.env);
    const memoMethod = (modelName: string): SdkModel => new SdkModel(settings.type, modelName, link);
    const access = { link, models: new LRUCache({ max: KEPT_MODELS_PER_PROVIDER, memoMethod }) };
    this.accesses.set(settings, access);
    return access;
  }
}
