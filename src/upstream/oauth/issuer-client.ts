import {
  ClientCredentialsProvider,
  checkResourceAllowed,
  discoverOAuthServerInfo,
  exchangeAuthorization,
  type FetchLike,
  fetchToken,
  type OAuthClientInformationMixed,
  OAuthError,
  type OAuthTokens,
  parseErrorResponse,
  RegistrationRejectedError,
  refreshAuthorization,
  registerClient,
  resolveClientMetadata,
  selectClientAuthMethod,
} from "@modelcontextprotocol/client";
import { messageOf } from "../../domain/errors.ts";
import { guardedFetch } from "./guarded-fetch.ts";
import type { OAuthTarget } from "./oauth-target.ts";
import { problems } from "./problems.ts";
import type { Authority, Challenge, Grant, Registration, Tokens } from "./record.ts";

const MAX_EARLY_RENEWAL_MS = 30_000;

export interface AuthorizationCode {
  authorizationCode: string;
  iss: string | undefined;
  codeVerifier: string;
  redirectUri: string;
}

/** The requests that OAuth takes for one server, made by the SDK. It keeps nothing. */
export class IssuerClient {
  constructor(
    readonly target: OAuthTarget,
    private readonly stopped: AbortSignal,
  ) {}

  /** Undefined if the server publishes no OAuth metadata. */
  async discover({ resourceMetadataUrl }: Challenge = {}): Promise<Authority | undefined> {
    const { url } = this.target;
    const { authorizationServerMetadata: metadata, resourceMetadata } = await discoverOAuthServerInfo(url, {
      resourceMetadataUrl: resourceMetadataUrl ? new URL(resourceMetadataUrl) : undefined,
      fetchFn: this.newFetch(),
    });
    const resource = resourceMetadata?.resource;
    if (resource && !checkResourceAllowed({ requestedResource: url, configuredResource: resource })) {
      throw new Error(problems.otherResource(resource));
    }
    return metadata && { metadata, resource, resourceScope: resourceMetadata?.scopes_supported?.join(" ") };
  }

  async register({ metadata }: Authority, redirectUri: string, scope: string | undefined): Promise<Registration> {
    if (!metadata.registration_endpoint) throw new Error(problems.noRegistration(metadata.issuer, redirectUri));
    const methods = metadata.token_endpoint_auth_methods_supported;
    const clientMetadata = resolveClientMetadata({
      redirectUrl: redirectUri,
      clientMetadata: {
        client_name: "Toolyard",
        redirect_uris: [redirectUri],
        response_types: ["code"],
        // The SDK calls any client on loopback native, and issuers refuse a native one that uses https there.
        application_type: redirectUri.startsWith("https:") ? "web" : undefined,
        token_endpoint_auth_method: ["none", "client_secret_basic", "client_secret_post"].find((method) =>
          methods?.includes(method),
        ),
      },
    });
    // Some issuers refuse a registration that names a scope of the server's which is not among their own.
    const known = scope?.split(" ").filter((name) => metadata.scopes_supported?.includes(name) ?? true);
    const client = await registerClient(metadata.issuer, {
      metadata,
      clientMetadata,
      scope: known?.join(" ") || undefined,
      fetchFn: this.newFetch(),
    }).catch(async (error) => {
      // With this status RFC 7591 has the body hold an OAuth error.
      const isRefusal = error instanceof RegistrationRejectedError && error.status === 400;
      throw isRefusal ? await parseErrorResponse(error.body) : error;
    });
    return { client, redirectUri };
  }

  async exchange(grant: Grant, code: AuthorizationCode): Promise<Tokens> {
    const { metadata, resource } = grant.authority;
    const options = { metadata, resource, clientInformation: this.clientOf(grant), fetchFn: this.newFetch() };
    return this.kept(await exchangeAuthorization(metadata.issuer, { ...options, ...code }));
  }

  async refresh(grant: Grant, refreshToken: string): Promise<Tokens> {
    const { metadata, resource } = grant.authority;
    const options = { metadata, resource, clientInformation: this.clientOf(grant), fetchFn: this.newFetch() };
    return this.kept(await refreshAuthorization(metadata.issuer, { ...options, refreshToken }));
  }

  async requestAsClient(grant: Grant): Promise<Tokens> {
    const { metadata, resource } = grant.authority;
    const { client_id: clientId, client_secret: clientSecret = "" } = this.clientOf(grant);
    const provider = new ClientCredentialsProvider({ clientId, clientSecret, expectedIssuer: metadata.issuer });
    const options = { metadata, resource, scope: grant.scope, fetchFn: this.newFetch() };
    return this.kept(await fetchToken(provider, metadata.issuer, options));
  }

  /** Keeps a server from having a pre-registered client's secret sent to an issuer of its own choosing. */
  checkIssuer(before: Grant | undefined, { metadata: { issuer } }: Authority): void {
    if (!before || before.clientId !== this.target.clientId || before.authority.metadata.issuer === issuer) return;
    throw new Error(problems.issuerChanged(before.authority.metadata.issuer, issuer));
  }

  private clientOf({ clientId, registration, authority }: Grant): OAuthClientInformationMixed {
    const secret = clientId === this.target.clientId ? this.target.clientSecret : undefined;
    const client = registration?.client ?? { client_id: clientId, client_secret: secret };
    const method = selectClientAuthMethod(client, authority.metadata.token_endpoint_auth_methods_supported ?? []);
    if (method !== "client_secret_basic") return client;
    // RFC 6749 has both parts form-encoded and the SDK does not. What reads the same either way is left as it is.
    return {
      ...client,
      client_id: client.client_id.replace(/[^ -~]|[%+:]/gu, encodeURIComponent),
      client_secret: client.client_secret?.replace(/[^ -~]|[%+]/gu, encodeURIComponent),
    };
  }

  private kept({ access_token, refresh_token, expires_in }: OAuthTokens): Tokens {
    if (!/^[!-~]+$/.test(access_token)) throw new Error(problems.badToken());
    const tokens = { header: `Bearer ${access_token}`, refreshToken: refresh_token };
    const lifetimeMs = (expires_in ?? 0) * 1000;
    if (lifetimeMs <= 0 || !(refresh_token || this.target.usesClientCredentials)) return tokens;
    return { ...tokens, renewTime: Date.now() + lifetimeMs - Math.min(lifetimeMs / 10, MAX_EARLY_RENEWAL_MS) };
  }

  private newFetch(): FetchLike {
    return guardedFetch(this.target, this.stopped);
  }
}

/** It may hold what the issuer or the server said, so it has to go through the redactor. */
export function explain(error: unknown): string {
  return problems.failed(causeOf(error));
}

function causeOf(error: unknown): string {
  if (error instanceof OAuthError) return problems.issuerRefused(error.code, error.message);
  // The parser's message quotes a few characters of the answer, too few for the redactor to know a secret by.
  return error instanceof SyntaxError ? problems.notJson() : messageOf(error);
}
