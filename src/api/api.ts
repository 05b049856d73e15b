import type { IncomingMessage } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import { Hono } from "hono/tiny";
import { isRecord } from "../domain/is-record.ts";
import type { Logger } from "../domain/logger.ts";
import type { Principal } from "../hub/tokens.ts";
import { Refusal } from "../oversight/call-record.ts";
import { encode, json, RAW_ENCODING } from "../protocol/raw-json.ts";
import type { Access } from "./access.ts";
import type { ChangeLog } from "./change-log.ts";
import { failureOf } from "./failure.ts";
import { openApiDocument } from "./openapi.ts";
import { leastRoleOf, type Route, Verbatim } from "./route.ts";

const BASE_PATH = "/api/v1";
const REPLY_HEADERS = {
  "content-type": "application/json; charset=utf-8",
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
};
const STRANGER: Principal = { name: "", role: "viewer", hash: "" };

export type Api = Hono<{ Bindings: HttpBindings }>;

export interface ApiOptions {
  routes: Route[];
  access: Access;
  changeLog: ChangeLog;
  /** Throws a `Fault` for a request that the hub does not take. */
  admit(request: IncomingMessage): void;
  /** Throws a `Fault` while the hub cannot serve. */
  checkReady(): void;
  logger: Logger;
}

/** Everything over HTTP but `/mcp`. */
export function createApi({ routes, access, changeLog, admit, checkReady, logger }: ApiOptions): Api {
  const api: Api = new Hono({ strict: false });

  api.get("/healthz", () => reply(200, "ok"));
  api.get("/readyz", () => {
    checkReady();
    return reply(200, "ok");
  });

  api.use((context, next) => {
    admit(context.env.incoming);
    return next();
  });
  api.get(`${BASE_PATH}/openapi.json`, (context) => context.json(openApiDocument(BASE_PATH, routes)));
  for (const route of routes) {
    const { method, path, isChange = method !== "get" } = route;
    const role = leastRoleOf(route);
    api.on(method, BASE_PATH + path, async (context) => {
      const handled = await route.respond(context, role === "anyone" ? STRANGER : await access.require(context, role));
      if (isChange && !isDryRun(handled.query)) await changeLog.record(route, handled);
      const { data } = handled;
      return data instanceof Response ? data : reply(200, "ok", data);
    });
  }

  api.notFound(async (context) => {
    if (context.req.path.startsWith(BASE_PATH)) await access.require(context, "viewer");
    return reply(
      404,
      `There is no route ${context.req.method} ${context.req.path}. ${BASE_PATH}/openapi.json lists them.`,
    );
  });
  api.onError((error) => {
    const { code, msg } = failureOf(error, logger);
    const response = reply(code, msg);
    if (error instanceof Refusal && error.retryAfterSeconds)
      response.headers.set("retry-after", `${error.retryAfterSeconds}`);
    return response;
  });
  return api;
}

function reply(code: number, msg: string, data?: unknown): Response {
  const dataJson = data instanceof Verbatim ? data.json : encode(data);
  const body = json`{"code":${code},"msg":${encode(msg)},"data":${dataJson}}`;
  return new Response(Buffer.from(body, RAW_ENCODING), { status: code, headers: { ...REPLY_HEADERS } });
}

function isDryRun(query: unknown): boolean {
  return isRecord(query) && query.dryRun === true;
}
