import { randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { readConfigText } from "./config-files.ts";

const PRIVATE = 0o600;
const OWNERS_BITS = 0o700;

/**
 * Replaces a file by `edit` of its text, all at once, and gives the path of the backup. A new file has none. Either is
 * private afterwards, since it gets a key. The file is read here, at the last moment: a running client writes to it.
 */
export function saveFile(path: string, edit: (text: string) => string): string | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  const target = linkTarget(path);
  const before = stats ? readConfigText(target) : "";
  const after = edit(before);
  if (stats) accessSync(target, constants.W_OK);
  else mkdirSync(dirname(target), { recursive: true });

  // Beside the link and not its target, which may be in a repository of dotfiles.
  const backup = stats ? `${path}.${new Date().toISOString().replace(/[-:.]/g, "")}.bak` : null;
  if (backup) writeFileSync(backup, before, { mode: PRIVATE, flag: "wx", flush: true });
  replace(target, after, stats);
  return backup;
}

function replace(target: string, text: string, stats: Stats | undefined): void {
  const temporary = `${target}.${randomUUID()}.tmp`;
  try {
    writeFileSync(temporary, text, { mode: PRIVATE, flag: "wx", flush: true });
    if (stats && process.getuid?.() === 0) chownSync(temporary, stats.uid, stats.gid);
    if (stats) chmodSync(temporary, stats.mode & OWNERS_BITS);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Unlike `realpath`, this also follows a link to a file that does not exist yet. */
function linkTarget(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return linkTarget(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}
