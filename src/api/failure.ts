import { Fault, UNEXPECTED_FAILURE } from "../domain/errors.ts";
import type { Logger } from "../domain/logger.ts";
import { Abandoned } from "../upstream/connection-error.ts";

/** What to tell the client of a failure. One that was not expected goes to the log. */
export function failureOf(error: unknown, logger: Logger): { code: number; msg: string } {
  if (error instanceof Fault) return { code: error.status, msg: error.message };
  if (error instanceof Abandoned) return { code: 503, msg: error.message };
  logger.error({ err: error }, "A request failed in the hub.");
  return { code: 500, msg: UNEXPECTED_FAILURE };
}
