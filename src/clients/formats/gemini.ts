import { type Client, endpointOf, headersOf, switchedOffIf } from "../client.ts";
import { anyServerHas, hasAny, listAt, type Table, tableAt } from "../document.ts";
import type { Machine } from "../machine.ts";
import { bracedVariables, type VariableSyntax } from "../variables.ts";

/** Gemini CLI leaves an unset `$name` as text, so one counts only where it cannot be part of a password. */
const BARE_VARIABLE = /(?<![\p{L}\p{N}$])\$[A-Z_][A-Z\d_]*(?!\w)|(?<=^|Bearer )\$[A-Za-z_]\w*$/gu;

const bareVariables: VariableSyntax = (text, draft) =>
  text.replace(BARE_VARIABLE, (written) => draft.reference(written.slice(1)));

export const gemini: Client = {
  id: "gemini",
  name: "Gemini CLI",
  userFiles: (machine) => [inOwnFolder(machine, "settings.json")],
  projectFiles: [".gemini/settings.json"],
  recognises: (document) =>
    "mcpServers" in document &&
    (hasAny(document, ["theme", "selectedAuthType", "security", "general", "ui", "mcp", "excludeMCPServers"]) ||
      anyServerHas(document, ["httpUrl", "includeTools", "excludeTools", "trust"])),
  sections: (document) => [
    {
      path: ["mcpServers"],
      additions: (key) => ({ ...switchedOffIf(isBarred(document, key)), ...olderTransport(document, key) }),
    },
  ],
  variables: [bracedVariables, bareVariables],
  read(draft) {
    draft.takeTimeout("timeout", "readTimeoutSeconds", 1000);
  },
  switchedOffElsewhere(read, machine) {
    const enablement = read(inOwnFolder(machine, "mcp-server-enablement.json"));
    const settings = read(inOwnFolder(machine, "settings.json"));
    return (key) => tableAt(enablement, key.trim().toLowerCase()).enabled === false || isBarred(settings, key);
  },
  hubEntry: (hub) => ({ httpUrl: endpointOf(hub), headers: headersOf(hub) }),
};

function inOwnFolder(machine: Machine, file: string): string {
  return machine.inMovable("GEMINI_CLI_HOME", ".", `.gemini/${file}`);
}

function isBarred(settings: Table, key: string): boolean {
  const allowed = listAt(settings, "mcp", "allowed") ?? listAt(settings, "allowMCPServers") ?? [];
  const excluded = listAt(settings, "mcp", "excluded") ?? listAt(settings, "excludeMCPServers") ?? [];
  return excluded.includes(key) || (allowed.length > 0 && !allowed.includes(key));
}

/** Before `type` came, `httpUrl` meant streamable HTTP and `url` SSE. A file that has `httpUrl` is written that way. */
function olderTransport(settings: Table, key: string): Table {
  const { url, type } = tableAt(settings, "mcpServers", key);
  const isOpen = typeof url === "string" && !type && !/\/mcp\/?([?#]|$)/.test(url);
  return isOpen && anyServerHas(settings, ["httpUrl"]) ? { type: "sse" } : {};
}
