import { ExitCode } from "../cli-error.ts";
import { inFlags } from "../commands/in-flags.ts";
import { dim, green, type JsonOption, print, red, report } from "../terminal/output.ts";
import { oneLine } from "../terminal/safe-text.ts";
import { duration } from "../terminal/words.ts";

interface Outcome {
  success: boolean;
  message: string;
  latencyMs: number;
}

/** How the test of a server or provider went, with the tools or models that it found. */
export function reportTest(options: JsonOption, outcome: Outcome, found: string[]): void {
  report(options, outcome, () => {
    print((outcome.success ? green : red)(inFlags(outcome.message)), dim(` (${duration(outcome.latencyMs)})`));
    for (const name of found) print(`  ${oneLine(name)}`);
  });
  if (!outcome.success) process.exitCode = ExitCode.failed;
}
