import { isCredentialName } from "../../domain/credentials.ts";
import type { Redactor } from "../../domain/redactor.ts";
import { expandReferences } from "../../domain/references.ts";
import type { ServerSettings } from "../../domain/server.ts";
import type { HttpTarget } from "../target.ts";

/** A remote server's address and OAuth settings, with their references filled in. */
export interface OAuthTarget extends HttpTarget {
  clientId: string | undefined;
  clientSecret: string | undefined;
  clientMetadataUrl: string | undefined;
  scope: string | undefined;
  isConfigured: boolean;
  usesClientCredentials: boolean;
  /** Two targets may use the same tokens only if this is equal. It can hold the client's secret. */
  binding: string;
}

export function oauthTarget(
  { oauth }: ServerSettings,
  http: HttpTarget,
  hubEnv: NodeJS.ProcessEnv,
  redactor: Redactor,
): OAuthTarget {
  const variables = (name: string): string | undefined => (Object.hasOwn(hubEnv, name) ? hubEnv[name] : undefined);
  const [clientId, clientSecret, scope] = [oauth?.clientId, oauth?.clientSecret, oauth?.scope].map(
    (text) => expandReferences(text ?? "", variables) || undefined,
  );
  if (clientSecret) redactor.add(clientSecret);
  const usesClientCredentials = oauth?.grant === "client_credentials";
  return {
    ...http,
    clientId,
    clientSecret,
    clientMetadataUrl: oauth?.clientMetadataUrl ?? undefined,
    scope,
    isConfigured: oauth !== null,
    usesClientCredentials,
    // Client credentials have to prove themselves after an edit, and new tokens cost no person any time.
    binding: usesClientCredentials ? JSON.stringify([http.url.href, clientId, clientSecret, scope]) : http.url.origin,
  };
}

export function hasOwnAuthorization({ headers }: HttpTarget): boolean {
  return "authorization" in headers;
}

export function hasApiKey({ headers, url }: HttpTarget): boolean {
  return [...Object.keys(headers), ...url.searchParams.keys()].some(isCredentialName);
}
