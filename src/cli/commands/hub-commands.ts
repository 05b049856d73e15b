import type { Command } from "commander";
import { showStatus } from "../actions/status.ts";
import { define, lazy } from "./define.ts";

export function addHubCommands(program: Command): void {
  define(program, {
    usage: "status",
    summary: "show whether the hub runs, and what needs you",
    examples: ["status", "status --json"],
  }).action(lazy(async () => ({ showStatus }), "showStatus"));

  define(program, {
    usage: "doctor",
    summary: "find what is wrong, and say how to mend it",
    examples: ["doctor"],
  }).action(lazy(() => import("../actions/doctor/doctor.ts"), "examine"));

  define(program, { usage: "open", summary: "open the console, signed in", examples: ["open", "open --no-browser"] })
    .option("--no-browser", "only print the link")
    .action(lazy(() => import("../actions/open-console.ts"), "openConsole"));
}
