import { type Client, endpointOf, headersOf } from "../client.ts";
import { tableAt } from "../document.ts";
import { editorVariables, envVariables } from "../variables.ts";

export const cursor: Client = {
  id: "cursor",
  name: "Cursor",
  userFiles: (machine) => [machine.inHome(".cursor/mcp.json")],
  projectFiles: [".cursor/mcp.json"],
  recognises: (document) =>
    Object.values(tableAt(document, "mcpServers")).some((entry) => "CLIENT_ID" in tableAt(entry, "auth")),
  sections: () => [{ path: ["mcpServers"] }],
  variables: [envVariables, editorVariables],
  hubEntry: (hub) => ({ url: endpointOf(hub), headers: headersOf(hub) }),
};
