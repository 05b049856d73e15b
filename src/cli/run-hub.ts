import { resolve } from "node:path";
import { destination, pino, stdTimeFunctions } from "pino";
import type { Config } from "../app/foundation.ts";
import { startApp } from "../app/start-app.ts";
import { codeOf, messageOf, StartupError } from "../domain/errors.ts";
import { isHttpUrl } from "../domain/server.ts";
import { ADMIN_TOKEN_FILE, DataFolder, defaultDataDir } from "../store/data-folder.ts";

const MIN_SECRET_KEY_LENGTH = 32;
const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/i;

export interface ServeOptions {
  host: string;
  port: number;
  dataDir: string;
  publicUrl?: string;
}

export async function runHub(options: ServeOptions): Promise<void> {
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
    if (!(error instanceof StartupError) && !codeOf(error)) throw error;
    const mend = error instanceof StartupError ? "" : ` Check the data folder, ${options.dataDir}.`;
    console.error(`Toolyard cannot start. ${messageOf(error)}${mend}`);
    process.exitCode = 1;
  }
}

/** An empty variable counts as unset, as compose files and service units make them. */
function configOf(options: ServeOptions, env: NodeJS.ProcessEnv): Config {
  const host = options.host.replace(/^\[(.*)\]$/, "$1") || "127.0.0.1";
  const publicUrl = options.publicUrl || undefined;
  const secretKey = env.TOOLYARD_SECRET_KEY?.trim() || undefined;
  if (!publicUrl && !LOOPBACK.test(host)) {
    throw new StartupError(`--host ${host} is not loopback, so --public-url has to give the address that clients use.`);
  }
  if (publicUrl && !isHttpUrl(publicUrl))
    throw new StartupError("--public-url must be an address such as https://hub.example.com.");
  if (secretKey && secretKey.length < MIN_SECRET_KEY_LENGTH) {
    throw new StartupError(`TOOLYARD_SECRET_KEY must have ${MIN_SECRET_KEY_LENGTH} characters or more.`);
  }
  const dataDir = resolve(options.dataDir || defaultDataDir());
  return {
    host,
    port: options.port,
    publicUrl,
    dataDir,
    secretKey,
    adminToken: env.TOOLYARD_ADMIN_TOKEN?.trim() || undefined,
  };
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
    `  MCP endpoint  ${url}/mcp`,
    `  Data folder   ${dataDir}`,
    `  Admin token   ${adminToken ? "TOOLYARD_ADMIN_TOKEN" : new DataFolder(dataDir).pathOf(ADMIN_TOKEN_FILE)}`,
    `Next: add a server with POST ${url}/api/v1/mcp/servers`,
  ].join("\n");
}
