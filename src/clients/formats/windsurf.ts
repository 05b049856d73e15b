import { type Client, endpointOf, headersOf } from "../client.ts";
import { anyServerHas } from "../document.ts";
import { envVariables, fileVariables } from "../variables.ts";

export const windsurf: Client = {
  id: "windsurf",
  name: "Windsurf",
  userFiles: (machine) => [machine.inHome(".codeium/windsurf/mcp_config.json")],
  projectFiles: [],
  recognises: (document) => anyServerHas(document, ["serverUrl"]),
  sections: () => [{ path: ["mcpServers"] }],
  variables: [fileVariables, envVariables],
  hubEntry: (hub) => ({ serverUrl: endpointOf(hub), headers: headersOf(hub) }),
};
