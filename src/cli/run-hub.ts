import { destination, pino, stdTimeFunctions } from "pino";
import type { Config } from "../app/foundation.ts";
import { startApp } from "../app/start-app.ts";
import { codeOf, Fault, messageOf, StartupError } from "../domain/errors.ts";
import { ADMIN_TOKEN_FILE, DataFolder } from "../store/data-folder.ts";
import { keepTicksFast } from "./fast-ticks.ts";
import { configOf, type ServeOptions } from "./serve-config.ts";

export async function runHub(options: ServeOptions): Promise<void> {
  keepTicksFast();
  const logger = pino(
    { base: null, timestamp: stdTimeFunctions.isoTime },
    destination({ dest: 2, sync: true }).on("error", () => {}),
  );
  try {
    const config = configOf(options, process.env);
    const stopped = stopSignal();
    const app = await startApp(config, logger);
    void stopped.then(app.close);
    console.log(welcome(app.url, config));
  } catch (error) {
    const isExplained = error instanceof StartupError || error instanceof Fault;
    if (!isExplained && !codeOf(error)) throw error;
    const mend = isExplained ? "" : ` Check the data folder, ${options.dataDir}.`;
    console.error(`Toolyard cannot start. ${messageOf(error)}${mend}`);
    process.exitCode = 1;
  }
}

/** A signal that comes again is ignored: npm and the terminal each send one for a single Ctrl-C. */
function stopSignal(): Promise<unknown> {
  return new Promise((stop) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
  });
}

function welcome(url: string, { dataDir, adminToken }: Config): string {
  return [
    `Toolyard is running at ${url}`,
    `  Console       ${url}/  (toolyard open signs you in)`,
    `  MCP endpoint  ${url}/mcp`,
    `  Data folder   ${dataDir}`,
    `  Admin token   ${adminToken ? "TOOLYARD_ADMIN_TOKEN" : new DataFolder(dataDir).pathOf(ADMIN_TOKEN_FILE)}`,
    "Next, in another terminal: toolyard import, then toolyard setup <client>",
  ].join("\n");
}
