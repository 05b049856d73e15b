import { posix, win32 } from "node:path";
import type { ServerSettings } from "../domain/server.ts";
import type { Draft } from "./draft.ts";

const CONTAINER_TOOL = /(^|[\\/])(docker|podman)(\.exe)?$/i;
/** The options of `docker run` that take no value. */
const CONTAINER_SWITCH =
  /^(-[itdPq]+|--(rm|init|interactive|tty|detach|privileged|read-only|quiet|publish-all|no-healthcheck|sig-proxy|oom-kill-disable|use-api-socket))$/;
/** A path that starts from a root, the home folder or a variable. */
const ANCHORED = /^([\\/~%\0]|\$\{|[A-Za-z]:)/;
const DOT_PATH = /(^|=)\.\.?([\\/:]|$)/;
const FILE_NAME =
  /^(--?[\w-]+=)?[\p{L}\p{N}_.][^\s:=@\0]*\.([cm]?[jt]s|py|rb|php|sh|ps1|jar|dll|csproj|json|ya?ml|toml|env|db|sqlite3?)$/u;
const OWN_FOLDER_OPTION = /^(--directory|--cwd|--dir|--prefix|-C)(=|$)/;

/** Gives a process the folder that its client would have started it in. */
export function placeInProject(draft: Draft): void {
  const { settings } = draft;
  const { project } = draft.folders;
  if (settings.cwd && ANCHORED.test(settings.cwd)) return;
  if (project !== undefined) {
    settings.cwd = (project.startsWith("/") ? posix : win32).join(project, settings.cwd ?? "");
  } else if (settings.cwd || hasRelativePath(settings)) {
    draft.hold("It has a relative path, and its project is unknown. Set its cwd to that folder, then enable it.");
  }
}

/** A bare `docker run -e NAME` hands on a variable that the client had, and that the hub's children do not inherit. */
export function forwardContainerVariables(draft: Draft): void {
  const { env } = draft.settings;
  for (const option of containerOptions(draft.settings) ?? []) {
    const name = /^(?:--env=|-[itd]*e=?)([A-Za-z_]\w*)$/.exec(option)?.[1];
    if (name && !Object.hasOwn(env, name)) env[name] = draft.reference(name);
  }
}

function hasRelativePath(settings: ServerSettings): boolean {
  const { command, args, env } = settings;
  if (command && /^[^\s@]*[\\/]/.test(command) && !ANCHORED.test(command)) return true;
  // What follows the image is a path inside the container.
  const options = containerOptions(settings);
  if (options) return options.some((option) => DOT_PATH.test(option) || /^--env-file=[\w.][^:]*$/.test(option));
  const at = args.findIndex((arg) => OWN_FOLDER_OPTION.test(arg));
  if (at >= 0) return !ANCHORED.test(args[at]?.split("=")[1] ?? args[at + 1] ?? "");
  return (
    [...args, ...Object.values(env)].some((text) => DOT_PATH.test(text)) || args.some((arg) => FILE_NAME.test(arg))
  );
}

/** The options between `docker run` and the image, each as `option=value`. */
function containerOptions({ command, args }: ServerSettings): string[] | undefined {
  const words = [command ?? "", ...args];
  const tool = words.findIndex((word) => CONTAINER_TOOL.test(word));
  const run = words.indexOf("run", tool);
  if (tool < 0 || run < 0) return undefined;
  const options: string[] = [];
  for (let at = run + 1; words[at]?.startsWith("-"); at++) {
    const word = words[at] ?? "";
    const isWhole = CONTAINER_SWITCH.test(word) || word.includes("=") || /^-[epuvw]./.test(word);
    options.push(isWhole ? word : `${word}=${words[++at]}`);
  }
  return options;
}
