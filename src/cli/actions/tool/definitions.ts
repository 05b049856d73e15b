import type { AvailableTool } from "../../../domain/binding.ts";
import type { HubClient } from "../../rest/hub-client.ts";

/** The little of JSON Schema that a command line can use. A server may send anything in its place. */
export interface Schema {
  type?: unknown;
  description?: unknown;
  anyOf?: unknown;
  oneOf?: unknown;
  enum?: unknown;
  required?: unknown;
  properties?: Record<string, Schema | null>;
}

export interface Definition {
  name: string;
  description?: string;
  inputSchema?: Schema;
}

/** A built-in tool has no server, so its definition comes from one of the agents that are offered it. */
export async function definitionOf(hub: HubClient, tool: AvailableTool): Promise<Definition> {
  const { name, rawName, serverId, description } = tool;
  const paths = serverId
    ? [`/mcp/servers/${serverId}/tools`]
    : (await hub.get<{ id: string }[]>("/agents")).map(({ id }) => `/agents/${id}/effective-tools`);
  for (const path of paths) {
    const found = (await hub.get<Definition[]>(path)).find((definition) => definition.name === rawName);
    if (found) return { ...found, name };
  }
  return { name, description };
}

export function typesOf(schema: Schema | null | undefined): string[] {
  const choices = [schema?.anyOf, schema?.oneOf].filter(Array.isArray).flat();
  const listed = Array.isArray(schema?.enum) ? schema.enum.map((value) => typeof value) : [];
  const own = schema?.type === undefined ? listed : [schema.type].flat().map(String);
  return [...new Set([...own, ...choices.flatMap(typesOf)])];
}
