import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { CliError, ExitCode, usageError } from "../cli-error.ts";
import { note, write } from "./output.ts";
import { safeText } from "./safe-text.ts";

export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** A line from the terminal, or undefined after Ctrl-D. */
export function ask(prompt: string, { isSecret = false } = {}): Promise<string | undefined> {
  const output = isSecret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const lines = createInterface({ input: process.stdin, output, terminal: true });
  if (isSecret) write(process.stderr, [prompt]);
  return new Promise((resolve, reject) => {
    let answer: string | undefined;
    lines.on("close", () => {
      if (isSecret || answer === undefined) note();
      resolve(answer);
    });
    lines.on("SIGINT", () => {
      reject(new CliError("", ExitCode.interrupted));
      lines.close();
    });
    lines.question(safeText(prompt), (line) => {
      answer = line;
      lines.close();
    });
  });
}

/** Only a yes is a yes. With no terminal to ask on, it is an error that names `--yes`. */
export async function confirm(question: string): Promise<boolean> {
  if (!canAsk()) throw usageError(`${question} There is no terminal to ask on, so add --yes to go ahead.`);
  return /^y(es)?$/i.test((await ask(`${question} [y/N] `))?.trim() ?? "");
}

/** Ends the command unless the person agrees, now or with `--yes`. */
export async function requireConsent(question: string, { yes }: { yes?: boolean }): Promise<void> {
  if (!yes && !(await confirm(question))) throw new CliError("Nothing was changed.");
}
