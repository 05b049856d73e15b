import { bareName } from "../../domain/names.ts";
import type { ProviderType } from "../../domain/provider.ts";
import type { Entry } from "../../hub/server-table.ts";
import { decode } from "../../protocol/raw-json.ts";
import { writeToolDetails } from "../models/request-body.ts";
import { adaptSchema } from "./schemas.ts";
import type { Nameable } from "./tool-names.ts";

export interface ToolForm extends Nameable {
  readonly details: string;
  readonly ownNames: Map<string, string>;
}

/** Tools in the form that each kind of provider is sent. A form is made once, and lasts as long as its entry. */
export class ToolForms {
  private readonly known: Record<ProviderType, WeakMap<Entry, ToolForm>> = {
    anthropic: new WeakMap(),
    "openai-compatible": new WeakMap(),
  };

  of(entry: Entry, type: ProviderType): ToolForm {
    const form = this.known[type].get(entry) ?? formOf(entry, type);
    this.known[type].set(entry, form);
    return form;
  }
}

export function toolIdOf({ table, rawName }: Entry): string {
  return `${table.source.serverId ?? ""}/${rawName}`;
}

export function readToolId(toolId: string): { serverId: string | null; rawName: string } {
  const slash = toolId.indexOf("/");
  return { serverId: toolId.slice(0, slash) || null, rawName: toolId.slice(slash + 1) };
}

function formOf(entry: Entry, type: ProviderType): ToolForm {
  const { description, title, inputSchema } = decode(entry.definition) as {
    description?: string;
    title?: string;
    inputSchema: Record<string, unknown>;
  };
  const { schema, ownNames } = adaptSchema(inputSchema, type);
  return {
    id: toolIdOf(entry),
    name: entry.name,
    shortName: bareName(entry.rawName),
    prefix: entry.table.source.serverId === null ? "toolyard" : entry.table.prefix,
    details: writeToolDetails(type, description || title, schema),
    ownNames,
  };
}
