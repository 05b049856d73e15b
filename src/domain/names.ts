import { hash } from "node:crypto";

const MAX_PREFIX_LENGTH = 32;
const MAX_NAME_LENGTH = 64;
const HASH_LENGTH = 6;
const LEGAL_NAME = /^[A-Za-z0-9_-]{1,64}$/;
const FOREIGN_LETTER = /(?![A-Za-z0-9])[\p{L}\p{N}\p{M}]/u;

export const SEPARATOR = "__";

/** The form under which two names count as the same. */
export function nameKey(name: string): string {
  return name.toUpperCase().toLowerCase().normalize("NFC");
}

export function nameHash(name: string): string {
  return hash("sha256", name.normalize("NFC")).slice(0, HASH_LENGTH);
}

/** A prefix never holds the separator or ends in `_`, so no two servers can produce the same exposed name. */
export function toolPrefixOf(server: { name: string; alias: string | null }): string {
  const name = (server.alias ?? server.name).normalize("NFC");
  const slug = name.replace(/[^A-Za-z0-9-]+/g, "_").replace(/^_|_$/g, "");
  const isFaithful = slug !== "" && slug.length <= MAX_PREFIX_LENGTH && !FOREIGN_LETTER.test(name);
  return isFaithful ? slug : endInHash(slug, name, MAX_PREFIX_LENGTH);
}

export function prefixedName(prefix: string, rawName: string): string {
  const start = prefix + SEPARATOR;
  return start + fitted(rawName, MAX_NAME_LENGTH - start.length);
}

/** The name without a prefix, unless it could be taken for another server's prefixed name. */
export function bareName(rawName: string): string | undefined {
  const name = fitted(rawName, MAX_NAME_LENGTH);
  return rawName.includes(SEPARATOR) || name.includes(SEPARATOR) ? undefined : name;
}

export function isExposedName(name: string): boolean {
  return LEGAL_NAME.test(name);
}

export function withHash(stem: string, original: string): string {
  return `${stem}_${nameHash(original)}`;
}

/** The hash that an exposed name ends in, if it looks adapted. */
export function trailingHash(exposedName: string): string | undefined {
  return /_([0-9a-f]{6})$/.exec(exposedName)?.[1];
}

function fitted(rawName: string, room: number): string {
  if (rawName.length <= room && LEGAL_NAME.test(rawName)) return rawName;
  const slug = rawName.replace(/[^A-Za-z0-9_-]+/g, "_").replace(/^_+/, "");
  return endInHash(slug, rawName, room);
}

function endInHash(slug: string, original: string, room: number): string {
  const stem = slug.slice(0, room - HASH_LENGTH - 1).replace(/_+$/, "");
  return stem === "" ? nameHash(original) : withHash(stem, original);
}
