import { type Client, endpointOf, headersOf } from "../client.ts";
import { serversIn, tableAt } from "../document.ts";
import { editorVariables, envVariables } from "../variables.ts";

export const cursor: Client = {
  id: "cursor",
  name: "Cursor",
  userFiles: (machine) => [machine.inHome(".cursor/mcp.json")],
  projectFiles: [".cursor/mcp.json"],
  recognises: (document) => serversIn(document).some((entry) => "CLIENT_ID" in tableAt(entry, "auth")),
  sections: () => [{ path: ["mcpServers"] }],
  variables: [envVariables, editorVariables],
  hubEntry: (hub) => ({ url: endpointOf(hub), headers: headersOf(hub) }),
};
