import { type Client, endpointOf, headersOf } from "../client.ts";
import { anyServerHas, serversIn, tableAt } from "../document.ts";
import { envVariables } from "../variables.ts";

const FILE = "settings/cline_mcp_settings.json";

export const cline: Client = {
  id: "cline",
  name: "Cline",
  userFiles: (machine) => [
    machine.inHome(`.cline/data/${FILE}`),
    machine.inAppData(`Code/User/globalStorage/saoudrizwan.claude-dev/${FILE}`),
  ],
  projectFiles: [],
  recognises: (document) =>
    anyServerHas(document, ["autoApprove", "transportType"]) ||
    serversIn(document).some((entry) => tableAt(entry).type === "streamableHttp"),
  sections: () => [{ path: ["mcpServers"] }],
  variables: [envVariables],
  read(draft) {
    draft.takeTimeout("timeout", "readTimeoutSeconds");
  },
  hubEntry: (hub) => ({ type: "streamableHttp", url: endpointOf(hub), headers: headersOf(hub) }),
};
