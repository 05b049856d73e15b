import { createWriteStream } from "node:fs";
import { readFile, realpath, rename, rm } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { CliError, ExitCode, usageError } from "./cli-error.ts";

/** A UTF-8 file, or stdin for `-`, without its byte-order mark. */
export async function readText(path: string): Promise<string> {
  const bytes = await (path === "-" ? buffer(process.stdin) : readFile(path)).catch(fileProblem("read", path));
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw usageError(`${path === "-" ? "The input" : path} is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** The file is whole, or as it was before. */
export async function writeWhole(
  path: string,
  chunks: Iterable<string> | AsyncIterable<Buffer>,
  mode = 0o666,
): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const draft = `${target}.${process.pid}.draft`;
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    await pipeline(chunks, createWriteStream(draft, { mode, flags: "wx", flush: true }), {
      signal: interruption.signal,
    });
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    if (interruption.signal.aborted) throw new CliError("", ExitCode.interrupted);
    fileProblem("write", path)(error);
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}

/** Turns a failure of the file system into a plain message. */
export function fileProblem(verb: string, path: string): (error: unknown) => never {
  return (error) => {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw cause ? usageError(`Cannot ${verb} ${path}: ${cause}.`) : error;
  };
}
