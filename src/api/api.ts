import type { IncomingMessage } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { Fault } from "../domain/errors.ts";
import type { Logger } from "../domain/logger.ts";
import { bearerToken } from "../gateway/http-request.ts";
import { hashOf } from "../hub/keys.ts";
import { toText } from "../protocol/raw-json.ts";
import { Abandoned } from "../upstream/connection-error.ts";
import { openApiDocument } from "./openapi.ts";
import { type ApiContext, type Route, Verbatim } from "./route.ts";

const BASE_PATH = "/api/v1";
const REPLY_HEADERS = {
  "content-type": "application/json; charset=utf-8",
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
};

export type Api = Hono<{ Bindings: HttpBindings }>;

export interface ApiOptions {
  routes: Route[];
  adminToken: string;
  /** Throws a `Fault` for a request that the hub does not take. */
  admit(request: IncomingMessage): void;
  /** Throws a `Fault` while the hub cannot serve. */
  checkReady(): void;
  logger: Logger;
}

/** Everything over HTTP but `/mcp`. */
export function createApi({ routes, adminToken, admit, checkReady, logger }: ApiOptions): Api {
  const api: Api = new Hono({ strict: false });
  const adminTokenHash = hashOf(adminToken);
  const authenticate = ({ env }: ApiContext): void => {
    const token = bearerToken(env.incoming);
    if (token === undefined)
      throw new Fault(401, "The admin token is needed. Send it as Authorization: Bearer <token>.");
    // Hashes are compared, so the time that it takes tells nothing of the token.
    if (hashOf(token) !== adminTokenHash)
      throw new Fault(401, "The admin token is wrong. It is in the data folder, or in TOOLYARD_ADMIN_TOKEN.");
  };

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
  for (const { method, path, respond } of routes) {
    api.on(method, BASE_PATH + path, async (context) => {
      authenticate(context);
      const data = await respond(context);
      return data instanceof Response ? data : reply(200, "ok", data);
    });
  }

  api.notFound((context) => {
    if (context.req.path.startsWith(BASE_PATH)) authenticate(context);
    return reply(
      404,
      `There is no route ${context.req.method} ${context.req.path}. ${BASE_PATH}/openapi.json lists them.`,
    );
  });
  api.onError((error) => {
    if (error instanceof Fault) return reply(error.status, error.message);
    if (error instanceof Abandoned) return reply(503, error.message);
    logger.error({ err: error }, "A request failed in the hub.");
    return reply(500, "The hub failed. Its log has the cause.");
  });
  return api;
}

function reply(code: number, msg: string, data?: unknown): Response {
  const dataJson = data instanceof Verbatim ? toText(data.json) : JSON.stringify(data ?? null);
  return new Response(`{"code":${code},"msg":${JSON.stringify(msg)},"data":${dataJson}}`, {
    status: code,
    headers: { ...REPLY_HEADERS },
  });
}
