import { codeOf } from "../../domain/errors.ts";
import { safeText } from "./safe-text.ts";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

type Style = keyof typeof CODES;

/** Colour is added only as text is written, after the text has been made safe. */
export type Text = string | { text: string; style: Style };

export const bold = (text: string): Text => ({ text, style: "bold" });
export const dim = (text: string): Text => ({ text, style: "dim" });
export const red = (text: string): Text => ({ text, style: "red" });
export const green = (text: string): Text => ({ text, style: "green" });
export const yellow = (text: string): Text => ({ text, style: "yellow" });
export const cyan = (text: string): Text => ({ text, style: "cyan" });

/** A line of the command's result, on stdout. */
export function print(...parts: Text[]): void {
  write(process.stdout, [...parts, "\n"]);
}

/** A line for the person and not for a pipe, on stderr. */
export function note(...parts: Text[]): void {
  write(process.stderr, [...parts, "\n"]);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value ?? null, null, 2));
}

export interface JsonOption {
  json?: boolean;
}

/** Prints a command's result: `data` under `--json`, and else whatever `forPeople` does. */
export function report({ json }: JsonOption, data: unknown, forPeople: () => void): void {
  if (json) printJson(data);
  else forPeople();
}

/** For a stream under `--json`, which has one value a line. */
export function printJsonLine(value: unknown): void {
  print(JSON.stringify(value));
}

export function write(stream: NodeJS.WriteStream, parts: readonly Text[]): void {
  const rendered = parts.map((part) => {
    const text = safeText(textOf(part));
    const hasColour = typeof part !== "string" && stream.isTTY && stream.hasColors();
    return hasColour ? `\x1b[${CODES[part.style]}m${text}\x1b[0m` : text;
  });
  stream.write(rendered.join(""));
}

/** A reader that has had enough, such as `head`, is no failure. */
export function endQuietlyWithReader(): void {
  process.stdout.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") throw error;
    process.exit();
  });
}

export function textOf(part: Text): string {
  return typeof part === "string" ? part : part.text;
}
