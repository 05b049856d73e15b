import type { ServerView } from "../../../domain/server.ts";
import { inFlags } from "../../commands/in-flags.ts";
import { bold, print } from "../../terminal/output.ts";
import { count, quoted } from "../../terminal/words.ts";
import { stateOf } from "./state.ts";

type Diagnosed = Pick<ServerView, "name" | "enabled" | "lastError">;

/** Its command line or address. */
export function targetOf({ transport, command, argsJson, url }: ServerView): string {
  if (transport !== "stdio") return url ?? "";
  return [command ?? "", ...JSON.parse(argsJson)].map(quoted).join(" ");
}

/** What is wrong with it and how to mend that, if anything is. */
export function diagnosisOf({ name, enabled, lastError }: Diagnosed): string | undefined {
  if (!enabled || !lastError) return undefined;
  return inFlags(lastError).replace(
    /Sign in from the console.*?gives\./,
    () => `Run: toolyard server login ${quoted(name)}`,
  );
}

/** Says how a server stands after a command has changed it. */
export function printOutcome(done: string, server: ServerView): void {
  const tools = server.lastStatus === "connected" ? `, with ${count(server.toolCount, "tool")}` : "";
  print(`${done} `, bold(server.name), ": ", stateOf(server), `${tools}.`);
  const diagnosis = diagnosisOf(server);
  if (diagnosis) print(diagnosis);
}
