import * as z from "zod";
import { PRODUCT } from "../domain/product.ts";
import { leastRoleOf, type RouteDescription } from "./route.ts";

export function openApiDocument(basePath: string, routes: readonly RouteDescription[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = basePath + route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method]: operationOf(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Toolyard", version: PRODUCT.version },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: {
        fault: {
          description: "`msg` names the cause and the mend.",
          content: contentOf(envelopeOf(z.null()), "output"),
        },
      },
    },
  };
}

function operationOf(route: RouteDescription): object {
  const { path, summary, body, rawBody, query, data, isStream } = route;
  const role = leastRoleOf(route);
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const { properties = {}, required = [] } = query ? schemaOf(query, "input") : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  const input = body ?? rawBody;
  const success = isStream
    ? { "text/event-stream": { schema: schemaOf(data, "output") } }
    : contentOf(envelopeOf(data), "output");
  return {
    summary,
    security: role === "anyone" ? [] : [{ token: [role] }],
    parameters: [...inPath, ...inQuery],
    requestBody: input && { content: contentOf(input, "input") },
    responses: {
      200: { description: "Success.", content: success },
      default: { $ref: "#/components/responses/fault" },
    },
  };
}

function envelopeOf(data: z.ZodType): z.ZodType {
  return z.object({ code: z.int(), msg: z.string(), data });
}

function contentOf(schema: z.ZodType, io: "input" | "output"): object {
  return { "application/json": { schema: schemaOf(schema, io) } };
}

function schemaOf(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...jsonSchema } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return jsonSchema;
}
