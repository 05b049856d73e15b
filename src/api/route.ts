import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { ParamKeys } from "hono/types";
import * as z from "zod";
import { Fault } from "../domain/errors.ts";
import { validated } from "../domain/schema.ts";
import type { Role } from "../domain/token.ts";
import { readBody } from "../gateway/http-request.ts";
import type { Principal } from "../hub/tokens.ts";
import { JsonError, readValue } from "../protocol/json-reader.ts";
import { decode, EMPTY_OBJECT, type RawJson } from "../protocol/raw-json.ts";

export type ApiContext = Context<{ Bindings: HttpBindings }>;

/** Data that is JSON already, and must keep its bytes. */
export class Verbatim {
  constructor(readonly json: RawJson) {}
}

export interface RouteDescription<Path extends string = string, Body = unknown, Query = unknown, Data = unknown> {
  method: "get" | "post" | "put" | "delete";
  /** Under `/api/v1`, with parameters as `:id`. */
  path: Path;
  summary: string;
  /** The least role that may use it. By default `viewer` for `get`, and `admin` for the rest. */
  role?: Role | "anyone";
  /** Whether a success goes into the log of admin changes. By default all but `get` do. */
  isChange?: boolean;
  body?: z.ZodType<Body>;
  /** Describes a body that the handler reads itself. */
  rawBody?: z.ZodType;
  query?: z.ZodType<Query>;
  /** What the reply has under `data`. */
  data: z.ZodType<Data>;
  /** The reply is server-sent events, and `data` describes each. */
  isStream?: boolean;
}

export interface RouteRequest<Path extends string, Body, Query> {
  params: Record<ParamKeys<Path>, string>;
  body: Body;
  query: Query;
  principal: Principal;
  context: ApiContext;
}

/** A request that has been carried out, with what its handler gave. */
export interface Handled extends RouteRequest<string, unknown, unknown> {
  data: unknown;
}

export interface Route extends RouteDescription {
  respond(context: ApiContext, principal: Principal): Promise<Handled>;
}

/** A handler that writes its own reply, such as a stream, gives a `Response`. */
type Answer<Data> = NoInfer<Data> | Verbatim | Response;

const NO_QUERY = z.strictObject({});

export const Flag = z.stringbool({ truthy: ["true", "1"], falsy: ["false", "0"], error: "must be true or false" });

/** One description gives a route its checks, its types and its entry in the OpenAPI document. */
export function route<Path extends string, Data, Body = undefined, Query = undefined>(
  description: RouteDescription<Path, Body, Query, Data>,
  handle: (request: RouteRequest<Path, Body, Query>) => Answer<Data> | Promise<Answer<Data>>,
): Route {
  return {
    ...description,
    async respond(context, principal) {
      const query = validated<unknown>(description.query ?? NO_QUERY, context.req.query()) as Query;
      const body = description.body && validated(description.body, decode(await readJson(context)));
      const params = context.req.param() as Record<ParamKeys<Path>, string>;
      const request = { params, body: body as Body, query, principal, context };
      return { ...request, data: await handle(request) };
    },
  };
}

export function leastRoleOf({ method, role }: RouteDescription): Role | "anyone" {
  return role ?? (method === "get" ? "viewer" : "admin");
}

/** The body, checked but not parsed. An empty one counts as `{}`. */
export async function readJson(context: ApiContext): Promise<RawJson> {
  const body = await readBody(context.env.incoming);
  try {
    return body === "" ? EMPTY_OBJECT : readValue(body, { uniqueKeys: "all" });
  } catch (error) {
    if (error instanceof JsonError) throw new Fault(400, `The body is not valid JSON: ${error.message}.`);
    throw error;
  }
}
