export const ExitCode = {
  /** The command ran, and what it tried did not work. */
  failed: 1,
  /** The command line or a file is wrong. */
  usage: 2,
  noHub: 3,
  /** The token is missing, wrong, or has too small a role. */
  denied: 4,
  notFound: 5,
  interrupted: 130,
} as const;

export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];

/** Ends a command with a message that names the cause and the mend, and no stack trace. */
export class CliError extends Error {
  constructor(
    message: string,
    readonly exitCode: ExitCode = ExitCode.failed,
  ) {
    super(message);
  }
}

export function usageError(message: string): CliError {
  return new CliError(message, ExitCode.usage);
}
