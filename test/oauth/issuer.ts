import Provider from "oidc-provider";
import { vi } from "vitest";
import { listen } from "./listen.ts";

export type Issuer = Awaited<ReturnType<typeof startIssuer>>;

/** A real authorization server. It demands PKCE, and ends a sign-in whose refresh token is used twice. */
export async function startIssuer(clients: object[] = []) {
  const state = {
    lifetimeSeconds: 3600,
    isDown: false,
    registrations: 0,
    /** The type of each grant that it has answered with tokens. */
    grants: [] as string[],
    secrets: [] as string[],
    grantIds: [] as string[],
    requestHeaders: [] as object[],
  };
  const { url, close } = await listen((request, response) => {
    state.requestHeaders.push(request.headers);
    if (state.isDown) response.writeHead(503).end("Down for maintenance");
    else if (request.url!.startsWith("/interaction/")) void consent(request, response);
    else void provider.callback()(request, response);
  });
  // It warns of its in-memory store and its sample keys.
  const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});
  const provider = new Provider(url, {
    clients,
    pkce: { required: () => true },
    rotateRefreshToken: true,
    clockTolerance: 0,
    findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    ttl: {
      AccessToken: () => state.lifetimeSeconds,
      ClientCredentials: () => state.lifetimeSeconds,
      ...Object.fromEntries(["Grant", "Interaction", "RefreshToken", "Session"].map((kind) => [kind, 3600])),
    },
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: (_context, audience) => ({ audience, scope: "read write", accessTokenFormat: "opaque" }),
      },
    },
  });
  warnings.mockRestore();
  provider.on("registration_create.success", () => state.registrations++);
  provider.on("grant.success", ({ oidc, body }) => {
    state.grants.push(oidc.params.grant_type);
    state.secrets.push(...[body.access_token, body.refresh_token].filter(Boolean));
  });

  async function consent(request, response) {
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId: "user", clientId: params.client_id });
    grant.addOIDCScope("offline_access");
    grant.addResourceScope(params.resource, params.scope);
    const grantId = await grant.save();
    state.grantIds.push(grantId);
    await provider.interactionFinished(request, response, { login: { accountId: "user" }, consent: { grantId } });
  }

  const find = async (token: string) =>
    (await provider.AccessToken.find(token)) ?? (await provider.ClientCredentials.find(token));
  return Object.assign(state, {
    url,
    close,
    find,
    async dropAccessTokens() {
      for (const token of state.secrets) await (await find(token))?.destroy();
    },
    async revoke() {
      for (const id of state.grantIds) {
        await Promise.all([provider.AccessToken.revokeByGrantId(id), provider.RefreshToken.revokeByGrantId(id)]);
      }
    },
  });
}

/** Follows the issuer's redirects as a browser does, and gives the address that leads away from it. */
export async function consentAt(address: string) {
  const cookies = new Map<string, string>();
  let url = new URL(address);
  while (url.origin === new URL(address).origin) {
    const response = await fetch(url, { redirect: "manual", headers: { cookie: [...cookies.values()].join("; ") } });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split("=")[0]!, cookie.split(";")[0]!);
    const location = response.headers.get("location");
    if (!location) throw new Error(`The issuer answered ${response.status}: ${await response.text()}`);
    url = new URL(location, url);
  }
  return url;
}
