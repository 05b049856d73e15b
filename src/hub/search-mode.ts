import * as z from "zod";
import type { AccessRules } from "../domain/access-rules.ts";
import { Fault } from "../domain/errors.ts";
import { fieldsOf } from "../protocol/json-reader.ts";
import { decodeString, EMPTY_OBJECT, type Fields, json, writeArray } from "../protocol/raw-json.ts";
import { builtins, builtinTool } from "./builtins.ts";
import { exposedDefinition } from "./section.ts";
import { ServerTable } from "./server-table.ts";
import type { ToolSearch } from "./tool-search.ts";

export const SEARCH_TOOLS = "search_tools";
export const CALL_TOOL = "call_tool";

export function searchModeTable(search: ToolSearch, rulesOf: (agentId: string) => AccessRules): ServerTable {
  const searchTools = builtinTool({
    name: SEARCH_TOOLS,
    description: `Find the tools for a task, with their input schemas. Search before you decide that something cannot be done, then run one with ${CALL_TOOL}.`,
    input: z.object({
      query: z.string().min(1).describe("What you want to do, in a few words"),
      limit: z.int().min(1).max(100).default(5),
    }),
    isReadOnly: true,
    async run({ query, limit }, { agentId }) {
      const found = await search.find(() => rulesOf(agentId), query, limit);
      return json`{"tools":${writeArray(found.map((entry) => exposedDefinition("tools", entry, "modern")))}}`;
    },
  });
  const callTool = builtinTool({
    name: CALL_TOOL,
    description: `Run a tool that ${SEARCH_TOOLS} has found.`,
    input: z.object({
      name: z.string().describe("The tool's name"),
      arguments: z.looseObject({}).optional().describe("Its arguments, as its input schema describes them"),
    }),
    isReadOnly: false,
    // Every other use has been unwrapped before it gets here.
    run() {
      throw new Fault(400, `name: must be another tool than ${CALL_TOOL}.`);
    },
  });
  const { source, settings, catalog } = builtins([searchTools, callTool]);
  return new ServerTable(source, settings, catalog, (_list, rawName) => rawName);
}

/** Turns the params of a `call_tool` call, in place, into those of a direct call, and says whether it did. */
export function unwrapCallTool(params: Fields): boolean {
  if (decodeString(params.get("name")) !== CALL_TOOL) return false;
  const inner = fieldsOf(params.get("arguments"));
  const name = inner.get("name");
  if (name === undefined || decodeString(name) === undefined) return false;
  params.set("name", name).set("arguments", inner.get("arguments") ?? EMPTY_OBJECT);
  return true;
}
