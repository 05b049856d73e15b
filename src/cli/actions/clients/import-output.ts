import type { ImportEntry, SettingsPreview } from "../../../domain/client-import.ts";
import { bold, dim, green, print, red, type Text, yellow } from "../../terminal/output.ts";
import { oneLine } from "../../terminal/safe-text.ts";
import { printTable } from "../../terminal/table.ts";
import { count } from "../../terminal/words.ts";
import { diagnosisOf } from "../server/describe.ts";
import { summaryOf } from "./import-reports.ts";
import type { FileReport } from "./upload.ts";

const INDENT = "      ";

export function printPlan(reports: FileReport[]): void {
  for (const { source, entries } of reports) {
    print(bold(source));
    for (const entry of entries) printEntry(entry);
    if (entries.length === 0) print(dim("  It lists no servers."));
    print();
  }
  const { created, agents } = summaryOf(reports);
  if (reports.length === 0) print("No client's servers were found. Name a file, or add one with: toolyard server add");
  else if (created.length === 0) print("There is nothing to add.");
  else if (agents.length > 0) print(`These agents are bound to *, and gain the new tools: ${agents.join(", ")}`);
}

export function printResults(reports: FileReport[]): void {
  const entries = reports.flatMap((report) => report.entries);
  const created = entries.filter(({ outcome }) => outcome === "create");
  print();
  printTable(["SERVER", "STATUS", "TOOLS"], created.map(resultRow));
  for (const entry of entries) {
    const trouble = troubleWith(entry);
    if (trouble) print("\n", red(`${oneLine(entry.name)}: `), trouble);
  }
  const client = reports.find((report) => report.client)?.client ?? "<client>";
  print(`\nAdded ${count(created.length, "server")}. Next: `, bold(`toolyard setup ${client} --write`));
}

export function isLeftOut(outcome: ImportEntry["outcome"]): boolean {
  return outcome === "conflict" || outcome === "invalid";
}

function troubleWith({ name, outcome, server, problems }: ImportEntry): string | undefined {
  if (isLeftOut(outcome)) return `Left out. ${problems.join(" ")}`;
  return outcome === "create" && server ? diagnosisOf({ name, enabled: true, ...server }) : undefined;
}

/** What will run is shown whole, since that is what the user agrees to. */
function printEntry({ name, outcome, settings, problems }: ImportEntry): void {
  const label = oneLine(name);
  if (outcome === "create" && settings) {
    print(green(`  + ${label}`), dim(settings.enabled ? "" : "  disabled"));
    for (const line of detailsOf(settings)) print(INDENT, oneLine(line));
  } else if (isLeftOut(outcome)) {
    print(red(`  ! ${label}`), dim("  left out"));
  } else {
    const reason = outcome === "self" ? "it is the hub itself" : "imported already, or listed above";
    print(dim(`  = ${label}  skipped: ${reason}`));
  }
  for (const problem of problems) print(INDENT, yellow(oneLine(problem)));
}

function detailsOf({ command, args, env, cwd, url, headers }: SettingsPreview): string[] {
  // A shell's quotes would leave a line break unseen.
  const spelled = (word: string): string => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word));
  const values = Object.entries({ ...env, ...headers }).map(([name, value]) => `${name}=${spelled(value)}`);
  return [
    url ?? [command ?? "", ...args].map(spelled).join(" "),
    ...(cwd ? [`in ${cwd}`] : []),
    ...(values.length > 0 ? [`with ${values.join(" ")}`] : []),
  ];
}

function resultRow({ name, settings, server }: ImportEntry): Text[] {
  if (!settings?.enabled || !server) return [name, dim("disabled")];
  const { lastStatus, toolCount } = server;
  return lastStatus === "connected" ? [name, green(lastStatus), String(toolCount)] : [name, red(lastStatus)];
}
