import { isRecord } from "../../domain/is-record.ts";
import { type Client, endpointOf, headersOf, switchedOffIf } from "../client.ts";
import { type Table, tableAt, textAt, valueAt } from "../document.ts";
import { ARGUMENTS, type Draft } from "../draft.ts";
import { fileVariables, type VariableSyntax } from "../variables.ts";

const envVariables: VariableSyntax = (text, draft) =>
  text.replace(/\{env:([^{}]+)\}/g, (_, name: string) => draft.reference(name));

export const opencode: Client = {
  id: "opencode",
  name: "opencode",
  userFiles: (machine) => [
    machine.inXdgConfig("opencode/opencode.json"),
    machine.inXdgConfig("opencode/opencode.jsonc"),
  ],
  projectFiles: ["opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"],
  recognises: (document) =>
    textAt(document, "$schema").includes("opencode") ||
    Object.values(tableAt(document, ...serversPath(document))).some(isOwnEntry),
  sections: (document) => [{ path: serversPath(document), additions: (key) => toolSwitches(document, key) }],
  variables: [fileVariables, envVariables],
  read(draft) {
    draft.rename("environment", "env");
    readTimeouts(draft);
    if (!Array.isArray(draft.unread.get("command"))) return;
    const [command, ...args] = draft.take("command", ARGUMENTS) ?? [];
    draft.unread.set("command", command).set("args", args);
  },
  hubEntry: (hub) => ({ type: "remote", url: endpointOf(hub), headers: headersOf(hub), oauth: false }),
};

function isOwnEntry(entry: unknown): boolean {
  const { type } = tableAt(entry);
  return type === "local" || type === "remote";
}

/** Version 2 has its servers one level further down. */
function serversPath(document: Table): string[] {
  const servers = valueAt(document, ["mcp", "servers"]);
  return isRecord(servers) && !isOwnEntry(servers) ? ["mcp", "servers"] : ["mcp"];
}

function readTimeouts(draft: Draft): void {
  const timeout = draft.unread.get("timeout");
  if (isRecord(timeout)) draft.flatten("timeout");
  else if (timeout !== undefined) draft.unread.set("timeout.startup", timeout);
  draft.takeTimeout("timeout.startup", "connectTimeoutSeconds", 1000);
  for (const field of ["timeout", "timeout.request", "timeout.execution"]) {
    draft.takeTimeout(field, "readTimeoutSeconds", 1000);
  }
}

/** `tools` and `permission` switch off `server_tool`, or many tools by a pattern, which only the whole server can match. */
function toolSwitches(document: Table, key: string): Table {
  const rules = Object.entries({ ...tableAt(document, "tools"), ...tableAt(document, "permission") });
  const denied = rules.filter(([, rule]) => rule === false || rule === "deny").map(([pattern]) => pattern);
  const prefix = `${key.replace(/[^\w-]/g, "_")}_`;
  const overlaps = (start: string): boolean => prefix.startsWith(start) || start.startsWith(prefix);
  const isOff = denied.some((pattern) => /^[^*?]+[*?]/.test(pattern) && overlaps(pattern.replace(/[*?].*/s, "")));
  const tools = denied.filter((name) => name.startsWith(prefix) && !/[*?]/.test(name));
  return {
    ...switchedOffIf(isOff),
    ...(tools.length > 0 && { excludeTools: tools.map((name) => name.slice(prefix.length)) }),
  };
}
