import { fileURLToPath } from "node:url";

const SCRIPT = fileURLToPath(new URL("../fixtures/plain-server.mjs", import.meta.url));

/** The settings of a quick stdio server with these tools, given as names or as whole definitions. */
export function plainServer(name: string, tools: unknown[] = ["echo"], more: { args?: string[]; env?: object } = {}) {
  return {
    name,
    command: process.execPath,
    argsJson: [SCRIPT, ...(more.args ?? [])],
    envJson: { TOOLS: JSON.stringify(tools).replaceAll("$", "\\u0024"), ...more.env },
  };
}
