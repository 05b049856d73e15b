import { messageOf } from "../domain/errors.ts";
import type { ServerSettings, TestOutcome } from "../domain/server.ts";
import { byName } from "../protocol/named-definitions.ts";
import { connectAndList } from "./connect.ts";
import { diagnoses } from "./diagnoses.ts";
import type { ServerContext } from "./server-context.ts";

/** Tries settings on a connection of their own, which is gone by the time that this resolves. */
export async function testConnection(
  settings: ServerSettings,
  context: ServerContext,
  signal: AbortSignal,
): Promise<TestOutcome> {
  const startedAt = performance.now();
  const outcome = (success: boolean, message: string, discoveredTools: string[]): TestOutcome => ({
    success,
    message,
    toolCount: discoveredTools.length,
    latencyMs: Math.ceil(performance.now() - startedAt),
    discoveredTools,
    timestamp: new Date().toISOString(),
  });
  try {
    const connection = await connectAndList(settings, context, { knownEra: undefined, signal });
    const names = [...byName("tools", connection.catalog.current?.lists.tools).keys()];
    const found =
      names.length === 0 ? diagnoses.noTools() : `It offers ${names.length} tool${names.length === 1 ? "" : "s"}.`;
    const success = outcome(true, `Connected. ${found}`, names);
    await connection.close();
    return success;
  } catch (error) {
    return outcome(false, messageOf(error), []);
  }
}
