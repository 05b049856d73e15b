import { resolve } from "node:path";
import type { ServerSettings } from "../domain/server.ts";
import type { ServerContext } from "./server-context.ts";
import { ServerProcess } from "./stdio/server-process.ts";
import { StdioTransport } from "./stdio/stdio-transport.ts";
import { TargetResolver } from "./target.ts";
import type { OpenTransport } from "./transport.ts";

/** Picks a server's transport and expands its references. Those that take a library are loaded on first use. */
export async function transportFor(settings: ServerSettings, context: ServerContext): Promise<OpenTransport> {
  const resolver = new TargetResolver(context.hubEnv, context.log.redactor);
  if (settings.transport === "stdio") {
    const target = resolver.process(settings);
    if (!context.speaksAcp) return (listener) => new StdioTransport(new ServerProcess(target, context), listener);
    const { AcpTransport } = await import("./acp/acp-transport.ts");
    return (listener) =>
      new AcpTransport(new ServerProcess(target, context), resolve(target.cwd ?? context.ownFolder), listener);
  }
  const target = resolver.http(settings);
  const authorizer = await context.authorizerFor?.(settings, target);
  const { HttpClient } = await import("./http/http-client.ts");
  const HttpTransport =
    settings.transport === "sse"
      ? (await import("./http/sse-transport.ts")).SseTransport
      : (await import("./http/streamable-transport.ts")).StreamableTransport;
  return (listener) => new HttpTransport(new HttpClient(target, authorizer), listener);
}
