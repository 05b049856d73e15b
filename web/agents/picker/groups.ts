import type { AvailableTool, BindingStatus, BindingView } from "../../../src/domain/binding.ts";
import type { ServerView } from "../../../src/domain/server.ts";
import { searchable } from "../../text/search.ts";
import { EVERYTHING, granted, type Selection, type Target } from "./selection.ts";

/** A common rule of thumb for English and JSON. Each model counts in its own way. */
const BYTES_PER_TOKEN = 4;

export interface PickerTool extends Target {
  title: string;
  description: string;
  status: BindingStatus;
  tokens: number;
  searchText: string;
}

export interface Group {
  title: string;
  /** The built-in tools have no server, and no wildcard of their own. */
  server: ServerView | undefined;
  whole: Target | undefined;
  tools: PickerTool[];
}

interface Tally {
  picked: number;
  /** Picked tools that the agent is offered now, and what their definitions cost. */
  offered: number;
  tokens: number;
}

interface Sources {
  servers: ServerView[];
  tools: AvailableTool[];
  bindings: BindingView[];
}

export function groupsOf({ servers, tools, bindings }: Sources, builtinTitle: string): Group[] {
  const toolsByServer = Map.groupBy([...tools, ...unlisted(bindings, tools)], ({ serverId }) => serverId);
  const group = (server?: ServerView): Group => {
    const title = server?.name ?? builtinTitle;
    const serverId = server?.id ?? null;
    const whole = server && { name: `${server.toolPrefix}__*`, serverId, wildcards: [EVERYTHING.name] };
    const wildcards = whole ? [EVERYTHING.name, whole.name] : [EVERYTHING.name];
    const pickerTools = toolsByServer.get(serverId)?.map(({ name, rawName, description, status, definitionBytes }) => ({
      name,
      serverId,
      wildcards,
      title: rawName,
      description,
      status,
      tokens: definitionBytes / BYTES_PER_TOKEN,
      searchText: searchable(title, name, rawName, description),
    }));
    return { title, server, whole, tools: pickerTools ?? [] };
  };
  const emptyLast = (a: Group, b: Group): number => Number(a.tools.length === 0) - Number(b.tools.length === 0);
  return [...servers.map(group), group()].sort(emptyLast);
}

export function tallyOf(selection: Selection, tools: PickerTool[]): Tally {
  const picked = tools.filter((tool) => granted(selection, tool));
  const offered = picked.filter(({ status }) => status !== "unavailable");
  const tokens = offered.reduce((sum, tool) => sum + tool.tokens, 0);
  return { picked: picked.length, offered: offered.length, tokens };
}

/** Tools that were bound by name before their server had listed any. */
function unlisted(bindings: BindingView[], tools: AvailableTool[]): AvailableTool[] {
  const listed = new Set(tools.map(({ name }) => name));
  return bindings
    .filter(({ toolName, status }) => status === "unavailable" && !toolName.endsWith("*") && !listed.has(toolName))
    .map(({ toolName: name, serverId, status }) => ({
      name,
      rawName: name,
      source: "mcp",
      serverId,
      description: "",
      definitionBytes: 0,
      status,
    }));
}
