import { hash, randomBytes } from "node:crypto";

/** Keys, tokens and codes that the hub has made. It stores only their hashes, so it knows them by their form. */
export const OWN_SECRET = /ty[a-z]_[\w-]{43}/g;

export function newSecret(prefix: string): string {
  return `${prefix}_${randomBytes(32).toString("base64url")}`;
}

/** They are random and long, so a fast hash is all that they need. */
export function hashOf(secret: string): string {
  return hash("sha256", secret);
}
