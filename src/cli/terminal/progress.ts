import { cyan, dim, write } from "./output.ts";
import { oneLine } from "./safe-text.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const CLEAR_LINE = "\r\x1b[K";
const NO_WRAP = "\x1b[?7l";
const WRAP = "\x1b[?7h";

/** On a terminal, shows `label` and the seconds gone until `work` ends, and leaves nothing behind. */
export async function withProgress<Result>(label: string | (() => string), work: Promise<Result>): Promise<Result> {
  const { stderr, env } = process;
  if (!stderr.isTTY || env.TERM === "dumb") return work;
  const start = Date.now();
  let frame = 0;
  const timer = setInterval(() => {
    const seconds = Math.floor((Date.now() - start) / 1000);
    const text = oneLine(typeof label === "string" ? label : label());
    stderr.write(CLEAR_LINE + NO_WRAP);
    write(stderr, [cyan(FRAMES.charAt(frame++ % FRAMES.length)), ` ${text}`, dim(seconds > 0 ? ` ${seconds} s` : "")]);
    stderr.write(WRAP);
  }, FRAME_MS);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    if (frame > 0) stderr.write(CLEAR_LINE);
  }
}
