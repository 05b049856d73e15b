import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";

const DOT_PATH = /^\.\.?([\\/:]|$)/;
const FILE_NAME = /^[^\s:@$~-][^\s:@]*\.[a-z]\w*$/i;
/** Such as `uv run` and `npm start`, which look for a project in their folder. */
const PROJECT_RUNNER = /^(?!docker|podman)\S+ (run|start|exec|task|dev)( |$)|^make( |$)/;

/**
 * Whether a command means something else outside `folder`. Clients start a server in the folder where it was added.
 * The hub does so only where it matters: elsewhere an empty folder is safer, and outlasts this one.
 */
export function dependsOnFolder(folder: string, commandLine: string[], envValues: string[]): boolean {
  const [command = "", ...args] = commandLine;
  const paths = [...args.map((arg) => arg.replace(/^-[\w-]+=/, "")), ...envValues];
  if (/[\\/]/.test(command)) paths.push(command);
  return PROJECT_RUNNER.test(commandLine.join(" ")) || paths.some((path) => isRelativePath(folder, path));
}

function isRelativePath(folder: string, word: string): boolean {
  if (word === "" || isAbsolute(word)) return false;
  if (DOT_PATH.test(word) || FILE_NAME.test(word)) return true;
  const start = word.split(/[\\/:]/)[0] || word;
  // A file or folder, a module for `python -m`, or a program for `npx`.
  return [start, `${start}.py`, join("node_modules", ".bin", start)].some((path) => existsSync(join(folder, path)));
}
