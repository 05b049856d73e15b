export type FaultStatus = 400 | 401 | 403 | 404 | 405 | 409 | 413 | 422 | 429 | 503;

/** An expected failure. Its message names the cause and the mend, and is fit to show to whoever asked. */
export class Fault extends Error {
  constructor(
    readonly status: FaultStatus,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** All that is told of any other failure, whose message could hold anything. */
export const UNEXPECTED_FAILURE = "The hub failed. Its log has the cause.";

/** A reason why the hub cannot start, fit to show without a stack trace. */
export class StartupError extends Error {}

export function notFound(kind: string, id: string): Fault {
  return new Fault(404, `There is no ${kind} with the id ${JSON.stringify(id)}.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` that Node, undici and the database drivers put on their errors. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}
