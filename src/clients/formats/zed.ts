import { Fault } from "../../domain/errors.ts";
import { isRecord } from "../../domain/is-record.ts";
import { type Client, endpointOf, headersOf } from "../client.ts";
import type { Machine } from "../machine.ts";

export const zed: Client = {
  id: "zed",
  name: "Zed",
  userFiles: (machine) => [settingsFile(machine)],
  projectFiles: [".zed/settings.json"],
  recognises: (document) => "context_servers" in document,
  sections: () => [{ path: ["context_servers"] }],
  variables: [],
  read(draft) {
    const { unread } = draft;
    if (unread.has("settings") && !unread.has("command") && !unread.has("url")) {
      throw new Fault(400, "A Zed extension runs it, so the file has neither its command nor a url. Add it by hand.");
    }
    if (!isRecord(unread.get("command"))) return;
    draft.flatten("command");
    draft.rename("command.path", "command");
    for (const field of ["args", "env", "timeout"]) draft.rename(`command.${field}`, field);
  },
  hubEntry: (hub) => ({ url: endpointOf(hub), headers: headersOf(hub) }),
};

function settingsFile(machine: Machine): string {
  if (machine.platform === "win32") return machine.inAppData("Zed/settings.json");
  if (machine.platform === "darwin") return machine.inHome(".config/zed/settings.json");
  return machine.inXdgConfig("zed/settings.json");
}
