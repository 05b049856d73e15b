import type { ClientId } from "../domain/client-import.ts";
import type { Table } from "./document.ts";
import type { Draft } from "./draft.ts";
import type { Machine } from "./machine.ts";
import type { VariableSyntax } from "./variables.ts";

/** How a config file is read. */
export interface Format {
  /** Null for a file that several clients could have written. */
  id: ClientId | null;
  name: string;
  sections(document: Table): Section[];
  variables: VariableSyntax[];
  /** Reads the fields that are particular to the format. The common ones are read afterwards, from what is left. */
  read?(draft: Draft): void;
}

/** An MCP client: where it keeps its servers, how it spells them, and how it reaches the hub. */
export interface Client extends Format {
  id: ClientId;
  /** The default is JSON, with comments. */
  syntax?: "toml";
  /** The user's own files, the usual one first. */
  userFiles(machine: Machine): [string, ...string[]];
  /** A project's files, from its folder. */
  projectFiles: string[];
  /** Whether a file of unknown origin has something that only this client writes. */
  recognises(document: Table): boolean;
  /** Tells which servers are switched off in files other than the one that lists them. */
  switchedOffElsewhere?(
    read: (file: string) => Table,
    machine: Machine,
    project: string | undefined,
  ): (key: string) => boolean;
  hubEntry(hub: HubAccess): Table;
}

/** A table of servers in a file. */
export interface Section {
  path: string[];
  project?: string;
  /** Fields that the rest of the file adds to an entry, in their common spelling. */
  additions?(key: string): Table;
}

export interface HubAccess {
  /** The hub's address, without `/mcp`. */
  url: string;
  key: string;
  /** The command line that runs `toolyard`, in absolute paths. */
  program: [string, ...string[]];
}

/** Where a new entry goes. */
export function mainSection(format: Format, document: Table): string[] {
  return format.sections(document)[0]?.path ?? [];
}

export function endpointOf({ url }: HubAccess): string {
  return `${url}/mcp`;
}

export function headersOf({ key }: HubAccess): Table {
  return { Authorization: `Bearer ${key}` };
}

export function switchedOffIf(isOff: boolean): Table {
  return isOff ? { disabled: true } : {};
}
