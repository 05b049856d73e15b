import { type Client, endpointOf, headersOf } from "../client.ts";
import { hasAny, tableAt } from "../document.ts";
import { SWITCH } from "../draft.ts";
import { editorVariables, envVariables, inputVariables, unsupportedVariables } from "../variables.ts";

const editorState = unsupportedVariables(
  /\$\{((config|command|workspaceFolder):[^{}]+|(file|relativeFile)\w*|cwd|execPath|lineNumber|selectedText)\}/g,
);

export const vscode: Client = {
  id: "vscode",
  name: "VS Code",
  userFiles: (machine) => [machine.inAppData("Code/User/mcp.json"), machine.inAppData("Code/User/settings.json")],
  projectFiles: [".vscode/mcp.json", ".vscode/settings.json"],
  recognises: (document) => hasAny(document, ["servers", "mcp.servers"]) || "servers" in tableAt(document, "mcp"),
  // The last two are the ways to write it in settings.json.
  sections: () => [{ path: ["servers"] }, { path: ["mcp", "servers"] }, { path: ["mcp.servers"] }],
  variables: [editorState, envVariables, inputVariables, editorVariables],
  read(draft) {
    if (draft.take("sandboxEnabled", SWITCH)) {
      draft.hold("sandboxEnabled: the hub has no sandbox. Enable the server only if it may run without one.");
    }
  },
  hubEntry: (hub) => ({ type: "http", url: endpointOf(hub), headers: headersOf(hub) }),
};
