import { isRecord } from "../domain/is-record.ts";
import { decode, decodeString, type Fields, type RawJson } from "./raw-json.ts";
import type { Era } from "./revisions.ts";

/** The lists that a server can offer, by the key that holds each in a result. */
export const LISTS = {
  tools: { method: "tools/list", capability: "tools" },
  prompts: { method: "prompts/list", capability: "prompts" },
  resources: { method: "resources/list", capability: "resources" },
  resourceTemplates: { method: "resources/templates/list", capability: "resources" },
} as const;

export type ListName = keyof typeof LISTS;
/** The names under which lists are declared as capabilities, and under which their changes are announced. */
export type ListTopic = (typeof LISTS)[ListName]["capability"];

export const LIST_NAMES = Object.keys(LISTS) as ListName[];
export const LIST_TOPICS: readonly ListTopic[] = ["tools", "prompts", "resources"];

export interface ServerCapabilities {
  tools?: { listChanged?: boolean };
  prompts?: { listChanged?: boolean };
  resources?: { listChanged?: boolean; subscribe?: boolean };
  completions?: object;
  logging?: object;
}

/** What a server says of itself in its handshake. */
export interface Introduction {
  era: Era;
  capabilities: ServerCapabilities;
  /** Left out rather than undefined, so that a stored catalog equals the same one listed again. */
  instructions?: string;
}

/** All that a server offers, each definition in the server's own bytes. */
export interface Catalog {
  introduction: Introduction;
  lists: Record<ListName, readonly RawJson[]>;
}

/** Reads the result of `initialize` or `server/discover`. */
export function introductionOf(era: Era, result: Fields): Introduction {
  const capabilities = decode(result.get("capabilities"));
  const instructions = decodeString(result.get("instructions"));
  return {
    era,
    capabilities: isRecord(capabilities) ? capabilities : {},
    ...(instructions !== undefined && { instructions }),
  };
}

export function byList<Value>(valueFor: (name: ListName) => Value): Record<ListName, Value> {
  return Object.fromEntries(LIST_NAMES.map((name) => [name, valueFor(name)])) as Record<ListName, Value>;
}

/** Whether the list's entries go by names, which the hub prefixes, and not by URIs. */
export function isNamed(list: ListName): list is "tools" | "prompts" {
  return list === "tools" || list === "prompts";
}

export function listsUnder(topic: ListTopic): ListName[] {
  return LIST_NAMES.filter((name) => LISTS[name].capability === topic);
}

export function listChangedMethod(topic: ListTopic): string {
  return `notifications/${topic}/list_changed`;
}
