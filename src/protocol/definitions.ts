import * as z from "zod";
import { validated } from "../domain/schema.ts";
import type { ListName } from "./catalog.ts";
import { decode, type RawJson } from "./raw-json.ts";

const text = z.string().optional();
const hint = z.boolean().optional();
const described = { name: z.string().min(1), title: text, description: text, _meta: z.object({}).optional() };
const members = {
  properties: z.record(z.string(), z.union([z.object({}), z.boolean()])).optional(),
  required: z.array(z.string()).optional(),
};
const icons = z.array(z.object({ src: z.string() })).optional();

/**
 * What clients insist on in a definition. They refuse a whole list for one bad entry, so the hub leaves that out.
 * These only check: what is passed on is the server's own bytes.
 */
const SHAPES = {
  tools: z.object({
    ...described,
    icons,
    inputSchema: z.object({ type: z.literal("object"), ...members }),
    outputSchema: z.object(members).optional(),
    annotations: z
      .object({ title: text, readOnlyHint: hint, destructiveHint: hint, idempotentHint: hint, openWorldHint: hint })
      .optional(),
  }),
  prompts: z.object({
    ...described,
    icons,
    arguments: z.array(z.object({ name: z.string(), description: text, required: hint })).optional(),
  }),
  resources: z.object({ ...described, icons, uri: z.string(), mimeType: text }),
  resourceTemplates: z.object({ ...described, icons, uriTemplate: z.string(), mimeType: text }),
};

/** What a server knows an item by: its name, URI or URI template. Throws, saying why, if the item is malformed. */
export function identify(list: ListName, definition: RawJson): string {
  const item = validated<{ name: string; uri?: string; uriTemplate?: string }>(SHAPES[list], decode(definition));
  return item.uri ?? item.uriTemplate ?? item.name;
}

/** Whether a URI has a template's literal parts, in their order. Only the server can say more. */
export function fitsTemplate(uri: string, template: string): boolean {
  const [first = "", ...rest] = template.split(/\{[^{}]*\}/);
  const last = rest.pop();
  if (last === undefined || !uri.startsWith(first)) return uri === template;
  let at = first.length;
  for (const literal of rest) {
    at = uri.indexOf(literal, at);
    if (at === -1) return false;
    at += literal.length;
  }
  return uri.length - last.length >= at && uri.endsWith(last);
}
