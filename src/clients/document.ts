import { isRecord } from "../domain/is-record.ts";

/** A parsed config file, or an object in one. */
export type Table = Record<string, unknown>;

export function valueAt(root: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined), root);
}

/** Empty if something else is there. */
export function tableAt(root: unknown, ...path: string[]): Table {
  const value = valueAt(root, path);
  return isRecord(value) ? value : {};
}

/** Empty if something else is there. */
export function textAt(root: unknown, ...path: string[]): string {
  const value = valueAt(root, path);
  return typeof value === "string" ? value : "";
}

export function listAt(root: unknown, ...path: string[]): unknown[] | undefined {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value : undefined;
}

export function hasAny(table: unknown, keys: readonly string[]): boolean {
  return keys.some((key) => valueAt(table, [key]) !== undefined);
}

/** The entries under `mcpServers`. */
export function serversIn(document: Table): unknown[] {
  return Object.values(tableAt(document, "mcpServers"));
}

export function anyServerHas(document: Table, keys: readonly string[]): boolean {
  return serversIn(document).some((entry) => hasAny(entry, keys));
}

/** Sets a value, and makes the tables on the way to it. */
export function putAt(root: Table, [key = "", ...rest]: readonly string[], value: unknown): Table {
  const child = rest.length === 0 ? value : putAt(tableAt(root, key), rest, value);
  // An assignment would take the key `__proto__` for the prototype.
  return Object.defineProperty(root, key, { value: child, enumerable: true, writable: true, configurable: true });
}
