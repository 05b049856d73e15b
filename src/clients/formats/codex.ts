import * as z from "zod";
import { type Client, endpointOf, headersOf } from "../client.ts";
import { HEADERS, TEXT } from "../draft.ts";

const FORWARDED = z.array(z.union([TEXT, z.object({ name: TEXT }).transform(({ name }) => name)]));

export const codex: Client = {
  id: "codex",
  name: "Codex",
  syntax: "toml",
  userFiles: (machine) => [machine.inMovable("CODEX_HOME", ".codex", "config.toml")],
  projectFiles: [".codex/config.toml"],
  recognises: (document) => "mcp_servers" in document,
  sections: () => [{ path: ["mcp_servers"] }],
  // Its values are all text. Variables are named in fields of their own.
  variables: [],
  read(draft) {
    const { env, headers } = draft.settings;
    draft.rename("http_headers", "headers");
    draft.rename("enabled_tools", "includeTools");
    draft.rename("disabled_tools", "excludeTools");
    draft.takeTimeout("startup_timeout_ms", "connectTimeoutSeconds", 1000);
    draft.takeTimeout("startup_timeout_sec", "connectTimeoutSeconds");
    draft.takeTimeout("tool_timeout_sec", "readTimeoutSeconds");
    for (const name of draft.take("env_vars", FORWARDED) ?? []) env[name] = draft.reference(name);
    for (const [header, name] of Object.entries(draft.take("env_http_headers", HEADERS) ?? {})) {
      headers[header] = draft.reference(name);
    }
    const tokenVariable = draft.take("bearer_token_env_var", TEXT);
    if (tokenVariable) headers.Authorization = `Bearer ${draft.reference(tokenVariable)}`;
  },
  hubEntry: (hub) => ({ url: endpointOf(hub), http_headers: headersOf(hub) }),
};
