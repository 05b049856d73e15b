import type { AvailableTool } from "../../../domain/binding.ts";
import { named } from "../../lookup.ts";
import { findAgent, findServer } from "../../rest/find.ts";
import type { HubClient } from "../../rest/hub-client.ts";
import { bold, dim, type JsonOption, note, print, report } from "../../terminal/output.ts";
import { oneLine } from "../../terminal/safe-text.ts";
import { printTable } from "../../terminal/table.ts";
import { type Definition, definitionOf, typesOf } from "./definitions.ts";
import { statusOf } from "./status.ts";

interface Options extends JsonOption {
  agent?: string;
  server?: string;
}

export async function showTools(hub: HubClient, name: string | undefined, options: Options): Promise<void> {
  const tools = await select(hub, options);
  if (name !== undefined) {
    const definition = await definitionOf(hub, named("tool", name, tools));
    return report(options, definition, () => printDefinition(definition));
  }
  report(options, tools, () => {
    const rows = tools.map((tool) => [tool.name, statusOf(tool.status), tool.description]);
    if (rows.length === 0) note("There are no such tools.");
    else printTable(["NAME", "STATE", "DESCRIPTION"], rows);
  });
}

async function select(hub: HubClient, { agent, server }: Options): Promise<AvailableTool[]> {
  let tools = await hub.get<AvailableTool[]>("/tools/available");
  if (agent !== undefined) {
    const byName = new Map(tools.map((tool) => [tool.name, tool]));
    const { id } = await findAgent(hub, agent);
    const offered = await hub.get<Definition[]>(`/agents/${id}/effective-tools`);
    tools = offered.map((definition) => byName.get(definition.name) ?? asSearchModeTool(definition));
  }
  if (server === undefined) return tools;
  const { id } = await findServer(hub, server);
  return tools.filter(({ serverId }) => serverId === id);
}

/** These two are offered, but cannot be bound. */
function asSearchModeTool(definition: Definition): AvailableTool {
  const { name, description = "" } = definition;
  const definitionBytes = JSON.stringify(definition).length;
  return { name, rawName: name, source: "builtin", serverId: null, description, definitionBytes, status: "connected" };
}

function printDefinition({ name, description, inputSchema }: Definition): void {
  print(bold(name));
  if (description) print(`${description}`);
  const required = [inputSchema?.required].flat();
  for (const [argument, schema] of Object.entries(inputSchema?.properties ?? {})) {
    const traits = [typesOf(schema).join(" or ") || "any", required.includes(argument) ? "required" : "optional"];
    print("\n  ", bold(oneLine(argument)), dim(`  ${oneLine(traits.join(", "))}`));
    if (schema?.description) print(`    ${oneLine(String(schema.description))}`);
    if (Array.isArray(schema?.enum)) print(`    One of: ${oneLine(schema.enum.join(", "))}`);
  }
}
