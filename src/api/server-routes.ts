import * as z from "zod";
import { Fault } from "../domain/errors.ts";
import { changesTo, Id, Time } from "../domain/schema.ts";
import { ServerChanges, ServerLogEntry, ServerView, serverFields, TestOutcome } from "../domain/server.ts";
import type { Hub } from "../hub/hub.ts";
import type { Server } from "../hub/server.ts";
import { Flag, type Route, route, Verbatim } from "./route.ts";

export const Force = z.strictObject({ force: Flag.default(false) });
export const Toggle = z.strictObject({ enabled: Flag });
const SettingsToTest = changesTo({ ...serverFields, id: Id.nullable() }, ServerView);
const CachedTool = z.looseObject({
  name: z.string(),
  description: z.string().optional(),
  inputSchema: z.looseObject({}),
  lastSeenAt: Time,
});

export function serverRoutes({ servers, peers, writes }: Hub): Route[] {
  const unmanaged = (id: string): string => {
    if (!servers.get(id).record.managedBy) return id;
    throw new Fault(409, `This server stands for an ACP agent. Change it at /api/v1/acp/endpoints/${id}.`);
  };
  const refreshed = async (server: Server, force: boolean): Promise<ServerView> => {
    peers?.refreshElsewhere({ serverId: server.serverId, force });
    await server.reconnecting(() => server.supervisor.refresh(force));
    await writes.settled();
    return server.view();
  };
  const viewer = async (): Promise<(server: Server) => ServerView> => {
    const healthOf = await peers?.board.read();
    return (server) => ({ ...server.view(), replicas: healthOf?.(server) });
  };

  return [
    route({ method: "get", path: "/mcp/servers", summary: "List the servers", data: z.array(ServerView) }, async () =>
      servers.all.map(await viewer()),
    ),
    route(
      {
        method: "post",
        path: "/mcp/servers",
        summary: "Add a server and connect to it",
        body: ServerChanges,
        data: ServerView,
      },
      async ({ body }) => (await servers.create(body)).view(),
    ),
    route(
      {
        method: "post",
        path: "/mcp/servers/test",
        isChange: false,
        summary: "Try settings without saving them",
        body: SettingsToTest,
        data: TestOutcome,
      },
      ({ body: { id, ...changes } }) => servers.test(id ?? undefined, changes),
    ),
    route(
      {
        method: "post",
        path: "/mcp/servers/refresh",
        summary: "Reconnect every enabled server",
        query: Force,
        data: z.array(ServerView),
      },
      ({ query }) => Promise.all(servers.all.map((server) => refreshed(server, query.force))),
    ),
    route({ method: "get", path: "/mcp/servers/:id", summary: "Show a server", data: ServerView }, async ({ params }) =>
      (await viewer())(servers.get(params.id)),
    ),
    route(
      {
        method: "put",
        path: "/mcp/servers/:id",
        summary: "Change a server",
        body: ServerChanges,
        query: Force,
        data: ServerView,
      },
      async ({ params, body, query }) => (await servers.update(unmanaged(params.id), body, query.force)).view(),
    ),
    route({ method: "delete", path: "/mcp/servers/:id", summary: "Delete a server", data: z.void() }, ({ params }) =>
      servers.delete(unmanaged(params.id)),
    ),
    route(
      {
        method: "put",
        path: "/mcp/servers/:id/toggle",
        summary: "Enable or disable a server",
        query: Toggle,
        data: ServerView,
      },
      async ({ params, query }) => (await servers.update(unmanaged(params.id), query)).view(),
    ),
    route(
      {
        method: "post",
        path: "/mcp/servers/:id/test",
        isChange: false,
        summary: "Try a server's settings",
        data: TestOutcome,
      },
      ({ params }) => servers.test(params.id, {}),
    ),
    route(
      {
        method: "post",
        path: "/mcp/servers/:id/refresh",
        summary: "Reconnect a server",
        query: Force,
        data: ServerView,
      },
      ({ params, query }) => refreshed(servers.get(params.id), query.force),
    ),
    route(
      {
        method: "get",
        path: "/mcp/servers/:id/tools",
        summary: "List a server's cached tools",
        data: z.array(CachedTool),
      },
      ({ params }) => new Verbatim(servers.get(params.id).cachedTools()),
    ),
    route(
      {
        method: "get",
        path: "/mcp/servers/:id/logs",
        summary: "Show a server's recent log",
        data: z.array(ServerLogEntry),
      },
      ({ params }) => servers.get(params.id).recentLog(),
    ),
  ];
}
