import { dirname } from "node:path";
import type { AgentView } from "../../../domain/agent.ts";
import type { BindingView } from "../../../domain/binding.ts";
import { PRODUCT } from "../../../domain/product.ts";
import type { ServerView } from "../../../domain/server.ts";
import type { SystemView } from "../../../domain/system.ts";
import { textOf } from "../../terminal/output.ts";
import { count, quoted } from "../../terminal/words.ts";
import { isDeadGrant } from "../agent/binding-list.ts";
import { diagnosisOf } from "../server/describe.ts";
import { isDown, stateOf } from "../server/state.ts";
import { foldersIn, isSameFile, locate } from "./paths.ts";

export interface Finding {
  level: "ok" | "warning" | "problem";
  subject: string;
  summary: string;
  /** Causes and mends. */
  details: string[];
}

/** The two PATHs, where the hub runs on this machine. */
interface Paths {
  hub: string;
  shell: string;
}

export function checkHub({ version, publicUrl }: SystemView): Finding {
  const details =
    version === PRODUCT.version
      ? []
      : [`This command is ${PRODUCT.version}. Update the older one, and restart the hub.`];
  return finding("hub", `${version}, at ${publicUrl}`, details);
}

export function checkPath({ hub, shell }: Paths): Finding {
  const without = (path: string, other: string): string[] =>
    foldersIn(path).filter((folder) => !foldersIn(other).includes(folder));
  const details = [
    ...without(shell, hub).map((folder) => `Only this shell has ${folder}`),
    ...without(hub, shell).map((folder) => `Only the hub has ${folder}`),
  ];
  if (details.length > 0) return finding("PATH", "the hub's differs from this shell's", details);
  return finding("PATH", "the hub has the same folders as this shell", []);
}

export function checkServer(server: ServerView, heldTools: number, paths: Paths | undefined): Finding {
  const state = textOf(stateOf(server));
  const subject = `server ${server.name}`;
  if (!server.enabled) return finding(subject, state, []);
  const details = [
    diagnosisOf(server),
    paths && commandMismatch(server, paths),
    heldTools > 0 && `${count(heldTools, "tool")} held. See them with: toolyard server review ${quoted(server.name)}`,
  ].filter((detail) => typeof detail === "string");
  if (isDown(server)) return { level: "problem", subject, summary: state, details };
  return finding(subject, `${state}, ${count(server.toolCount, "tool")}`, details);
}

export function checkAgent({ name, enabled }: AgentView, bindings: BindingView[]): Finding {
  const subject = `agent ${name}`;
  if (!enabled) return finding(subject, "disabled", []);
  const details = bindings
    .filter(isDeadGrant)
    .map(
      ({ toolName }) => `${toolName} no longer exists. Run: toolyard agent unbind ${quoted(name)} ${quoted(toolName)}`,
    );
  if (bindings.length === 0) details.push(`It has no tools. Run: toolyard agent bind ${quoted(name)} SERVER_OR_TOOL`);
  return finding(subject, count(bindings.length, "binding"), details);
}

/** Says so if the server's command is one program in this shell, and another or none in the hub. */
function commandMismatch({ transport, command, envJson }: ServerView, paths: Paths): string | undefined {
  if (transport !== "stdio" || !command || "PATH" in JSON.parse(envJson)) return undefined;
  const inShell = locate(command, paths.shell);
  const inHub = locate(command, paths.hub);
  if (!inShell) return undefined;
  if (!inHub)
    return `This shell finds it at ${inShell}. Use that path as the command, or start the hub with ${dirname(inShell)} on its PATH.`;
  return isSameFile(inShell, inHub) ? undefined : `The hub runs ${inHub}, where this shell would run ${inShell}.`;
}

function finding(subject: string, summary: string, details: string[]): Finding {
  return { level: details.length > 0 ? "warning" : "ok", subject, summary, details };
}
