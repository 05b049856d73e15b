import type { AgentView } from "../../../domain/agent.ts";
import type { BindingView } from "../../../domain/binding.ts";
import type { ApplyOutcome, PlannedChange } from "../../../domain/hub-file.ts";
import type { ServerView } from "../../../domain/server.ts";
import { usageError } from "../../cli-error.ts";
import { readText } from "../../files.ts";
import { type HubClient, Refusal } from "../../rest/hub-client.ts";
import { offerToStop, requireConsent } from "../../terminal/ask.ts";
import { dim, green, type JsonOption, note, print, printJson, red, report, yellow } from "../../terminal/output.ts";
import { withProgress } from "../../terminal/progress.ts";
import { count } from "../../terminal/words.ts";
import { sayWhichAreDown } from "../server/state.ts";
import { SourceFile } from "./source-file.ts";

const ACTIONS = { create: green("+ create"), update: yellow("~ update"), delete: red("- delete") };

interface Options extends JsonOption {
  dryRun?: boolean;
  prune?: boolean;
  yes?: boolean;
}

export async function applyFile(hub: HubClient, path: string, options: Options): Promise<void> {
  const source = new SourceFile(path === "-" ? "stdin" : path, await readText(path));
  const body = { file: source.value, variables: variablesFor(source.value.secrets) };
  const send = (dryRun: boolean): Promise<ApplyOutcome> =>
    hub.post<ApplyOutcome>("/apply", { body, query: { dryRun, prune: options.prune } }).catch((error) => {
      throw error instanceof Refusal && error.status === 400 ? usageError(withPlaces(error.message, source)) : error;
    });

  const plan = await send(true);
  if (plan.changes.length === 0) return report(options, plan, () => print("The hub is as the file says already."));
  printPlan(plan.changes, Object.keys(body.variables), options.json ? note : print);
  if (options.dryRun) return options.json ? printJson(plan) : undefined;

  const deletes = plan.changes.some(({ action }) => action === "delete");
  await (deletes ? requireConsent : offerToStop)(`Make ${count(plan.changes.length, "change")}?`, options);
  const outcome = await withProgress("Applying, and connecting to servers", send(false));
  report(options, outcome, () => print(`Made ${count(outcome.changes.length, "change")}.`));
  sayWhichAreDown(await hub.get<ServerView[]>("/mcp/servers"), note);
  await sayWhichAreOrphans(hub, outcome.changes);
}

/** A misspelled tool shows only now if its server came with the file. */
async function sayWhichAreOrphans(hub: HubClient, changes: PlannedChange[]): Promise<void> {
  const changed = new Set(changes.filter(({ kind }) => kind === "agent").map(({ name }) => name));
  for (const { id, name } of await hub.get<AgentView[]>("/agents")) {
    if (!changed.has(name)) continue;
    const orphans = (await hub.get<BindingView[]>(`/agents/${id}/tools`)).filter(({ status }) => status === "orphan");
    if (orphans.length === 0) continue;
    const toolNames = orphans.map(({ toolName }) => toolName).join(", ");
    note(yellow(`No such tool, for agent ${name}: ${toolNames}.`), " Check the spelling in the file.");
  }
}

/** An empty variable counts as unset, as CI makes them of missing secrets. A file cannot ask for the hub's own. */
function variablesFor(secrets: unknown): Record<string, string> {
  const names = new Set([secrets].flat());
  const isWanted = (name: string): boolean => names.has(name) && !/^TOOLYARD_/i.test(name);
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) => (value && isWanted(name) ? [[name, value]] : [])),
  );
}

function printPlan(changes: PlannedChange[], variables: string[], say: typeof print): void {
  for (const { action, kind, name, fields } of changes) {
    say(ACTIONS[action], ` ${kind} ${name}`, fields.length > 0 ? dim(` (${fields.join(", ")})`) : "");
  }
  if (variables.length > 0) say(dim(`Secrets from this shell: ${variables.join(", ")}`));
}

/** The hub names a field by its path in the request. A person needs its line. */
function withPlaces(message: string, source: SourceFile): string {
  return message
    .replace(/(?:^|; )file\.(\S+?)(?=[:,] )/g, (_, path: string) => `\n${source.placeOf(path)}: ${path}`)
    .replaceAll(", file.", ", ")
    .trim();
}
