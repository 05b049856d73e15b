import { createReadStream, createWriteStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import * as z from "zod";
import { ApplyOutcome, ApplyRequest, HubFile } from "../domain/hub-file.ts";
import type { HubData } from "../hub/file/hub-data.ts";
import { Flag, type Route, route } from "./route.ts";

const ApplyOptions = z.strictObject({ dryRun: Flag.default(false), prune: Flag.default(false) });
const BackupFile = z.string().describe("A backup file, as the whole body.");

export function dataRoutes(data: HubData): Route[] {
  return [
    route(
      {
        method: "get",
        path: "/export",
        summary: "Describe the hub as a file without secrets",
        role: "admin",
        data: HubFile,
      },
      () => data.export(),
    ),
    route(
      {
        method: "post",
        path: "/apply",
        summary: "Make the hub what a file describes, or change nothing",
        body: ApplyRequest,
        query: ApplyOptions,
        data: ApplyOutcome,
      },
      async ({ body, query }) => ({ changes: await data.apply(body, query) }),
    ),
    route(
      { method: "get", path: "/backup", summary: "Download a backup of all data", role: "admin", data: BackupFile },
      async ({ context }) => {
        const { outgoing } = context.env;
        await data.backups.take(async (path) => {
          outgoing.writeHead(200, {
            "content-type": "application/vnd.sqlite3",
            "content-length": (await stat(path)).size,
          });
          // A client that leaves has only itself to tell.
          await pipeline(createReadStream(path), outgoing).catch(() => {});
        });
        return RESPONSE_ALREADY_SENT;
      },
    ),
    route(
      {
        method: "post",
        path: "/restore",
        summary: "Replace all data with a backup's",
        rawBody: BackupFile,
        data: z.void(),
      },
      ({ context }) => data.restore((path) => pipeline(context.env.incoming, createWriteStream(path, { mode: 0o600 }))),
    ),
  ];
}
