import * as z from "zod";
import { isRecord } from "../domain/is-record.ts";
import { type Draft, NAMES, TEXT } from "./draft.ts";

const SCOPE = z.union([TEXT, NAMES.transform((scopes) => scopes.join(" "))], "must be a string or a list of them");
const SPELLINGS = [
  ["clientId", TEXT, ["oauth.clientId", "oauth.client_id", "auth.CLIENT_ID"]],
  ["clientSecret", TEXT, ["oauth.clientSecret", "oauth.client_secret", "auth.CLIENT_SECRET"]],
  ["scope", SCOPE, ["oauth.scope", "oauth.scopes", "auth.scopes", "scopes"]],
] as const;

/** Reads a pre-registered OAuth client and its scopes. Tokens are not in these files, so the user signs in again. */
export function readOAuthFields(draft: Draft): void {
  for (const field of ["oauth", "auth"]) {
    if (isRecord(draft.unread.get(field))) draft.flatten(field);
  }
  // The hub signs in whenever a server asks for it.
  draft.unread.delete("oauth.enabled");
  for (const [setting, schema, fields] of SPELLINGS) {
    const [value] = fields.flatMap((field) => draft.take(field, schema) || []);
    if (value) draft.settings.oauth = { ...draft.settings.oauth, [setting]: value };
  }
}
