import { Fault } from "../../domain/errors.ts";
import type { ProviderTestOutcome } from "../../domain/provider.ts";
import { now } from "../../store/database.ts";
import type { ProviderRecord } from "../../store/provider-rows.ts";
import type { Models } from "./models.ts";

/** Lists the provider's models. Given a model's name, it is that model's answer that decides, since not all can list. */
export async function testProvider(
  models: Models,
  provider: ProviderRecord,
  modelName: string | null | undefined,
  signal: AbortSignal,
): Promise<ProviderTestOutcome> {
  const started = performance.now();
  const outcome = (success: boolean, message: string, names: string[] = []): ProviderTestOutcome => ({
    success,
    message,
    models: names,
    latencyMs: Math.round(performance.now() - started),
    timestamp: now(),
  });
  try {
    if (!modelName) {
      const names = await models.list(provider.settings, signal);
      return outcome(true, `Connected. Models listed: ${names.length}.`, names);
    }
    const history = [{ kind: "user" as const, parts: ["Answer with the one word OK."] }];
    await models.ask({ provider, modelName, system: "", history, showsImages: false, tools: [], signal, onText() {} });
    const names = await models.list(provider.settings, signal).catch(() => []);
    return outcome(true, `The model ${modelName} answered.`, names);
  } catch (error) {
    if (error instanceof Fault) return outcome(false, error.message);
    throw error;
  }
}
