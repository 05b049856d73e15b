import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { CliError, ExitCode, usageError } from "../cli-error.ts";
import { note, write } from "./output.ts";
import { safeText } from "./safe-text.ts";

export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** A line from the terminal, or undefined after Ctrl-D. */
function ask(prompt: string, { isSecret = false } = {}): Promise<string | undefined> {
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

/** For a command that names all that it affects: a person is asked, and a script is taken at its word. */
export async function offerToStop(question: string, { yes }: { yes?: boolean }): Promise<void> {
  await requireConsent(question, { yes: yes || !canAsk() });
}

/** The value as typed, or for `-` one that stays out of the shell's history: asked for, or read from a pipe. */
export async function secretFrom(value: string, what: string): Promise<string> {
  if (value !== "-") return value;
  const secret = canAsk() ? await ask(`${what}: `, { isSecret: true }) : await text(process.stdin);
  if (!secret?.trim()) throw usageError(`${what}: none was given.`);
  return secret.trim();
}
