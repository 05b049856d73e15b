import type { Command } from "commander";
import { define, lazy } from "./define.ts";

export function addDataCommands(program: Command): void {
  const backups = () => import("../actions/data/backups.ts");

  define(program, {
    usage: "export [file]",
    summary: "write servers, agents and bindings as a file without secrets",
    examples: ["export toolyard.yaml", "export --json"],
  }).action(lazy(() => import("../actions/data/export.ts"), "exportHub"));

  define(program, {
    usage: "apply <file>",
    summary: "make the hub what such a file says, or change nothing",
    examples: ["apply toolyard.yaml --dry-run", "apply toolyard.yaml --prune --yes"],
  })
    .option("--dry-run", "only show the plan")
    .option("--prune", "also delete what the file lacks")
    .option("-y, --yes", "do not ask")
    .action(lazy(() => import("../actions/data/apply.ts"), "applyFile"));

  define(program, {
    usage: "backup [file]",
    summary: "save all data while the hub runs",
    examples: ["backup", "backup nightly.db --force"],
  })
    .option("--force", "replace the file if it exists")
    .action(lazy(backups, "backUp"));

  define(program, {
    usage: "restore <file>",
    summary: "replace all data with a backup's",
    examples: ["restore nightly.db"],
  })
    .option("-y, --yes", "do not ask")
    .action(lazy(backups, "restore"));
}
