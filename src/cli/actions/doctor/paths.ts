import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";

export function foldersIn(path: string): string[] {
  return [...new Set(path.split(delimiter).filter(Boolean))];
}

/** The file that a bare command stands for on this PATH. */
export function locate(command: string, path: string): string | undefined {
  if (/[\\/$]/.test(command)) return undefined;
  const endings = process.platform === "win32" ? [...(process.env.PATHEXT ?? ".EXE").split(";"), ""] : [""];
  return foldersIn(path)
    .flatMap((folder) => endings.map((ending) => join(folder, command + ending)))
    .find(isProgram);
}

export function isSameFile(one: string, other: string): boolean {
  return realpathSync(one) === realpathSync(other);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
