import { codeOf, messageOf } from "../domain/errors.ts";
import { MAX_ITEMS_PER_LIST, MAX_SERVER_MESSAGE_BYTES, MIB } from "../domain/limits.ts";

/** What the hub tells a person when a connection fails. Each has a heading in docs/troubleshooting.md. */
export const diagnoses = {
  commandNotFound: (command: string, path: string) =>
    `Command not found: ${command}. Install it, or give its full path; arguments belong in argsJson. PATH searched: ${path}`,
  commandNotRunnable: (command: string, code: string) =>
    `The command could not be run: ${command} (${code}). Check that it is a program and that the hub's user may execute it.`,
  commandTooLong: () => "The arguments and env are too long for this system. Put large values in a file.",
  commandHasNul: () =>
    "The command, arguments or env hold a NUL character, which no process can be given. Retype them.",
  outOfResources: (code: string) =>
    `The system has no room for another process (${code}). Raise the hub's limits on open files, processes or memory, or set idleTimeoutSeconds.`,
  missingFolder: (cwd: string) => `The working folder does not exist: ${cwd}. Create it, or change cwd.`,
  badFolder: (cwd: string, code: string) =>
    `The working folder cannot be entered: ${cwd} (${code}). Set cwd to a folder that the hub's user may enter.`,
  noOwnFolder: (folder: string, code: string) =>
    `The server's own folder cannot be made: ${folder} (${code}). Check that the data folder is writable and has room, or set cwd.`,
  exited: (how: string, stderr: string) =>
    `The server exited ${how}. Check its command, arguments and env.${stderr && ` Its last stderr lines:\n${stderr}`}`,
  connectTimeout: (seconds: number, command: string | null) =>
    `Timed out connecting after ${seconds} s. Check that this is an MCP server, or raise connectTimeoutSeconds.${
      downloadsOnFirstRun(command) ? ` A first ${command} run downloads the server.` : ""
    }`,
  readTimeout: (seconds: number) =>
    `Timed out waiting for an answer after ${seconds} s. The call may have run. If it needs longer, raise readTimeoutSeconds.`,
  callTooLong: () => "The call passed the limit of one hour. It may have run.",
  unresponsive: () => "The server stopped responding, so the hub is starting a new connection.",
  unknownHost: (host: string) => `The host name was not found in DNS: ${host}. Check the url and the network.`,
  refused: (host: string) =>
    `The connection was refused by ${host}. Check that the server or proxy runs, and its port.`,
  unreachable: (host: string, cause: string) =>
    `The network connection failed: ${host} (${cause}). Check the server, the network and the proxy settings.`,
  certificate: (host: string, cause: string) =>
    `The certificate is not trusted: ${host} (${cause}). For a private CA, start the hub with NODE_EXTRA_CA_CERTS set to its PEM file.`,
  unauthorized: (status: number) =>
    `The server refused the credentials with HTTP ${status}. Check the Authorization header or API key in headersJson.`,
  redirected: (origin: string) =>
    `The server redirects to another origin: ${origin}. Headers are not sent there; if you trust it, put its address in url.`,
  httpStatus: (status: number, body: string) =>
    `The server answered with HTTP ${status} and no MCP message. Check the url's path.${body && ` It said: ${body}`}`,
  otherTransport: (transport: string) => `The server speaks the other HTTP transport. Set transport to "${transport}".`,
  badUrl: () => "The url is not an http or https address once its variables are filled in. Check their values.",
  badHeader: (name: string) =>
    `A header cannot be sent: ${name} holds a line break or a character outside Latin-1. Retype it.`,
  sessionLost: () => "The server has forgotten the session, so the hub is starting a new one.",
  revisionChanged: () => "The server no longer speaks the revision that it did, so the hub is connecting anew.",
  streamEnded: () => "The server ended its event stream without an answer. The call may have run.",
  disconnected: () => "The connection was closed before the answer came. The call may have run.",
  switchedOff: () => "The server or the agent was disabled or removed before the call could be sent.",
  tooLarge: () => `The server sent a message over the limit of ${MAX_SERVER_MESSAGE_BYTES / MIB} MiB. Ask it for less.`,
  unreadable: (cause: string) => `The server sent an answer that cannot be read: ${cause}`,
  unsupportedRevision: (revisions: string) =>
    `The server speaks no MCP revision that the hub knows: it offers ${revisions}. Upgrade the older of the two.`,
  handshakeRefused: (cause: string) => `The server refused the handshake: ${cause}`,
  listFailed: (method: string, cause: string) => `The server could not list what it offers: ${method} failed. ${cause}`,
  tooMany: (list: string) => `The server lists too much: more than ${MAX_ITEMS_PER_LIST} ${list}. Make it offer fewer.`,
  noTools: () => "The server offers no tools. Some servers list them only once their credentials or options are set.",
} satisfies Record<string, (...details: never[]) => string>;

export function downloadsOnFirstRun(command: string | null): boolean {
  return /(npx|uvx|bunx|docker)(\.\w+)?$/.test(command ?? "");
}

export function diagnoseLaunch(code: string | undefined, command: string, path: string): string {
  if (code === "ENOENT" || code === "ENOTDIR") return diagnoses.commandNotFound(command, path);
  if (code === "E2BIG" || code === "ENAMETOOLONG") return diagnoses.commandTooLong();
  if (code === "ERR_INVALID_ARG_VALUE") return diagnoses.commandHasNul();
  if (code && /^E(MFILE|NFILE|AGAIN|NOMEM)$/.test(code)) return diagnoses.outOfResources(code);
  return diagnoses.commandNotRunnable(command, code ?? "no error code");
}

/** Where the error names a host, that one is at fault, and it may be a proxy. */
export function diagnoseNetwork(error: unknown, host: string): string {
  const code = codeOf(error) ?? "";
  const { hostname, address, port } = Object(error) as { hostname?: string; address?: string; port?: number };
  if (code === "ENOTFOUND" || code === "EAI_AGAIN") return diagnoses.unknownHost(hostname ?? host);
  if (code === "ECONNREFUSED") return diagnoses.refused(address && port ? `${address}:${port}` : host);
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) return diagnoses.certificate(host, messageOf(error));
  return diagnoses.unreachable(host, messageOf(error) || code);
}
