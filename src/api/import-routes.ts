import { win32 } from "node:path";
import * as z from "zod";
import { ClientId, ClientView, ImportReport } from "../domain/client-import.ts";
import { readBody } from "../gateway/http-request.ts";
import type { Hub } from "../hub/hub.ts";
import { toText } from "../protocol/raw-json.ts";
import { Flag, type Route, route } from "./route.ts";

const Line = z.string().regex(/^[^\p{Cc}]{1,1000}$/u, "must be one line of at most 1,000 characters");
/** Windows takes the absolute paths of every system. */
const Folder = Line.refine(win32.isAbsolute, "must be an absolute path");

const ImportQuery = z.strictObject({
  dryRun: Flag.default(false),
  client: ClientId.optional().describe("Whose file it is. Without this, its content tells."),
  source: Line.optional().describe("What to call the file in messages."),
  project: Folder.optional().describe("The project that the file belongs to."),
  home: Folder.optional().describe("The home folder of the file's owner, if it is not the hub's."),
});

export function importRoutes(hub: Hub, publicUrl: () => string): Route[] {
  return [
    route(
      {
        method: "post",
        path: "/mcp/servers/import",
        summary: "Add the servers of a client's config file",
        rawBody: z.looseObject({}).describe("The file as it is: JSON, JSON with comments, or TOML."),
        query: ImportQuery,
        data: ImportReport,
      },
      async ({ query, context }) => {
        const { incoming } = context.env;
        const hubUrls = [publicUrl(), `http://localhost:${incoming.socket.localPort}`];
        const text = toText(await readBody(incoming));
        const { importServers } = await import("../hub/import-servers.ts");
        return importServers(hub, text, { ...query, hubUrls });
      },
    ),
    route(
      {
        method: "get",
        path: "/clients",
        summary: "List the known clients, each with its config for this hub",
        data: z.array(ClientView),
      },
      async () => {
        const { clientViews } = await import("../clients/client-views.ts");
        return clientViews(publicUrl());
      },
    ),
  ];
}
