import { computeScopeUnion } from "@modelcontextprotocol/client";
import type { OAuthTarget } from "./oauth-target.ts";
import type { Authority, OAuthRecord } from "./record.ts";

/** The admin's choice, else the server's, and whatever calls have been refused for since. */
export function scopeToAskFor(
  target: OAuthTarget,
  { challenge, widerScope }: OAuthRecord,
  { metadata, resourceScope }: Authority,
): string | undefined {
  const scope = computeScopeUnion(target.scope ?? challenge?.scope ?? resourceScope, widerScope);
  // Asked for alone, it would replace the issuer's default scopes.
  const wantsRefresh = scope && !target.usesClientCredentials && metadata.scopes_supported?.includes("offline_access");
  return wantsRefresh ? computeScopeUnion(scope, "offline_access") : scope;
}
