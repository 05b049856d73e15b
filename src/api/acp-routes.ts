import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { notFound } from "../domain/errors.ts";
import { changesTo, Id } from "../domain/schema.ts";
import { DEFAULT_SERVER_SETTINGS, ServerView, serverFields, TestOutcome } from "../domain/server.ts";
import type { Hub } from "../hub/hub.ts";
import type { Server } from "../hub/server.ts";
import { type Route, route } from "./route.ts";
import { Force, Toggle } from "./server-routes.ts";

/** An agent can think for minutes without a word. */
const READ_TIMEOUT_SECONDS = 300;

const OWN_FIELDS = [
  "name",
  "description",
  "command",
  "argsJson",
  "envJson",
  "cwd",
  "enabled",
  "connectTimeoutSeconds",
  "readTimeoutSeconds",
];
const DEFAULTS: Record<string, unknown> = { ...DEFAULT_SERVER_SETTINGS, headersJson: {} };

/** A server's other fields come in a fetched endpoint, so they may be sent back, but only as they came. */
const fields = Object.fromEntries(
  Object.entries<z.ZodType>(serverFields).map(([name, schema]) => {
    const isUnchanged = (value: unknown): boolean => isDeepStrictEqual(value, DEFAULTS[name]);
    const fixed = schema.refine(isUnchanged, "an ACP endpoint has no such setting; remove it").meta({ readOnly: true });
    return [name, OWN_FIELDS.includes(name) ? schema : fixed];
  }),
) as typeof serverFields;
const Changes = changesTo(fields, ServerView);
const SettingsToTest = changesTo({ ...fields, id: Id.nullable() }, ServerView);

/** An ACP endpoint is a stdio server whose process speaks another protocol, so these routes are a view on the servers. */
export function acpRoutes({ servers }: Hub): Route[] {
  const isEndpoint = (server: Server | undefined): server is Server => server?.kind === "acp";
  const known = (id: string): string => {
    if (!isEndpoint(servers.find(id))) throw notFound("ACP endpoint", id);
    return id;
  };

  return [
    route({ method: "get", path: "/acp/endpoints", summary: "List the ACP endpoints", data: z.array(ServerView) }, () =>
      servers.all.filter(isEndpoint).map((server) => server.view()),
    ),
    route(
      {
        method: "post",
        path: "/acp/endpoints",
        summary: "Add an ACP agent and start it",
        body: Changes,
        data: ServerView,
      },
      async ({ body }) => {
        const server = await servers.create(
          { readTimeoutSeconds: READ_TIMEOUT_SECONDS, ...body },
          { builtin: false, managedBy: "acp" },
        );
        return server.view();
      },
    ),
    route(
      {
        method: "post",
        path: "/acp/endpoints/test",
        isChange: false,
        summary: "Try an ACP agent without saving it",
        body: SettingsToTest,
        data: TestOutcome,
      },
      ({ body: { id, ...changes } }) => servers.test(id ? known(id) : undefined, changes, "acp"),
    ),
    route(
      { method: "get", path: "/acp/endpoints/:id", summary: "Show an ACP endpoint", data: ServerView },
      ({ params }) => servers.get(known(params.id)).view(),
    ),
    route(
      {
        method: "put",
        path: "/acp/endpoints/:id",
        summary: "Change an ACP endpoint",
        body: Changes,
        query: Force,
        data: ServerView,
      },
      async ({ params, body, query }) => (await servers.update(known(params.id), body, query.force)).view(),
    ),
    route(
      { method: "delete", path: "/acp/endpoints/:id", summary: "Delete an ACP endpoint", data: z.void() },
      ({ params }) => servers.delete(known(params.id)),
    ),
    route(
      {
        method: "put",
        path: "/acp/endpoints/:id/toggle",
        summary: "Enable or disable an ACP endpoint",
        query: Toggle,
        data: ServerView,
      },
      async ({ params, query }) => (await servers.update(known(params.id), query)).view(),
    ),
    route(
      {
        method: "post",
        path: "/acp/endpoints/:id/test",
        isChange: false,
        summary: "Try an ACP endpoint's settings",
        data: TestOutcome,
      },
      ({ params }) => servers.test(known(params.id), {}),
    ),
  ];
}
