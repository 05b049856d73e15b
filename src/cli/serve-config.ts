import { resolve } from "node:path";
import type { Config } from "../app/foundation.ts";
import { StartupError } from "../domain/errors.ts";
import { isHttpUrl } from "../domain/server.ts";
import { defaultDataDir } from "../store/data-folder.ts";

const MIN_SECRET_KEY_LENGTH = 32;
const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/i;

export interface ServeOptions {
  host: string;
  port: number;
  dataDir: string;
  publicUrl?: string;
  databaseUrl?: string;
}

/** An empty variable counts as unset, as compose files and service units make them. */
export function configOf(options: ServeOptions, env: NodeJS.ProcessEnv): Config {
  const config = {
    host: options.host.replace(/^\[(.*)\]$/, "$1") || "127.0.0.1",
    port: options.port,
    publicUrl: options.publicUrl || undefined,
    dataDir: resolve(options.dataDir || defaultDataDir()),
    databaseUrl: options.databaseUrl || undefined,
    secretKey: env.TOOLYARD_SECRET_KEY?.trim() || undefined,
    adminToken: env.TOOLYARD_ADMIN_TOKEN?.trim() || undefined,
  };
  const problem = problemWith(config);
  if (problem) throw new StartupError(problem);
  return config;
}

function problemWith({ host, publicUrl, databaseUrl, secretKey, adminToken }: Config): string | undefined {
  if (!publicUrl && !LOOPBACK.test(host)) {
    return `--host ${host} is not loopback, so --public-url has to give the address that clients use.`;
  }
  if (publicUrl && !isHttpUrl(publicUrl)) return "--public-url must be an address such as https://hub.example.com.";
  if (secretKey && secretKey.length < MIN_SECRET_KEY_LENGTH) {
    return `TOOLYARD_SECRET_KEY must have ${MIN_SECRET_KEY_LENGTH} characters or more.`;
  }
  if (databaseUrl && !/^postgres(ql)?:\/\//.test(databaseUrl)) {
    return "--database-url must start with postgres://. Leave it out for SQLite in the data folder.";
  }
  if (databaseUrl && !(secretKey && adminToken)) {
    return "With PostgreSQL, set TOOLYARD_SECRET_KEY and TOOLYARD_ADMIN_TOKEN, to the same values on every replica.";
  }
  return undefined;
}
