import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { accessSync, constants, mkdirSync } from "node:fs";
import spawn from "cross-spawn";
import { codeOf } from "../../domain/errors.ts";
import { ConnectionError } from "../connection-error.ts";
import { diagnoseLaunch, diagnoses } from "../diagnoses.ts";
import type { ServerContext } from "../server-context.ts";
import type { ProcessTarget } from "../target.ts";
import { childEnvironment } from "./child-environment.ts";
import type { ProcessTree } from "./reaper.ts";

export interface Launched extends ProcessTree {
  child: ChildProcessWithoutNullStreams;
  /** Resolves if the process turns out not to have started. */
  failed: Promise<ConnectionError>;
}

/** Starts a server's process. Node reports some failures by throwing, some by an event, and some leave no pipes. */
export function launch({ command, args, ...target }: ProcessTarget, context: ServerContext): Launched {
  const cwd = workingFolder(target.cwd, context.ownFolder);
  const env = childEnvironment(context.hubEnv, target.env);
  const explain = (code: string | undefined): ConnectionError =>
    new ConnectionError(diagnoseLaunch(code, command, env.PATH ?? env.Path ?? ""));
  let tree: ProcessTree;
  try {
    const options = { cwd, detached: process.platform !== "win32", windowsHide: true };
    tree = context.reaper.plant((mark) => spawn(command, args, { ...options, env: { ...env, ...mark } }));
  } catch (error) {
    throw explain(codeOf(error));
  }
  const failed = new Promise<ConnectionError>((resolve) => {
    tree.child.on("error", (error) => resolve(explain(codeOf(error))));
  });
  if (!tree.child.stdin) throw explain("EMFILE");
  return { ...tree, failed } as Launched;
}

/** Without this check, a folder that cannot be entered would be reported as a fault of the command. */
function workingFolder(cwd: string | null, ownFolder: string): string {
  const folder = cwd ?? ownFolder;
  try {
    if (cwd === null) mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(`${folder}/.`, constants.X_OK);
    return folder;
  } catch (error) {
    const code = codeOf(error) ?? "";
    if (cwd === null) throw new ConnectionError(diagnoses.noOwnFolder(folder, code));
    throw new ConnectionError(code === "ENOENT" ? diagnoses.missingFolder(cwd) : diagnoses.badFolder(cwd, code));
  }
}
