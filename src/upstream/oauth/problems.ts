const SIGN_IN =
  'Sign in from the console, with "toolyard server login", or at the address that POST /mcp/servers/{id}/oauth/start gives.';

/** What the hub tells a person when OAuth stands in the way. docs/oauth.md has more on each. */
export const problems = {
  signInNeeded: () => `The server asks for a sign-in with OAuth. ${SIGN_IN}`,
  signInEnded: () => `The server no longer accepts the sign-in. ${SIGN_IN}`,
  scopeNeeded: (scope: string | undefined) =>
    `The server asks for more access than was granted${scope ? `: ${scope}` : ""}. ${SIGN_IN}`,
  clientRefused: (status: number) =>
    `The server refused the client's token with HTTP ${status}. Check oauth.scope, and what the issuer allows this client.`,
  failed: (cause: string) => `OAuth failed. ${cause}`,
  issuerRefused: (code: string, description: string) =>
    `The issuer answered ${code}${description && description !== code ? `: ${description}` : ""}.`,
  noMetadata: () => "The server publishes no OAuth metadata. If it takes a key, put that in headersJson.",
  noPkce: (issuer: string) => `The issuer ${issuer} does not advertise PKCE with S256, so a sign-in would not be safe.`,
  noRegistration: (issuer: string, redirectUri: string) =>
    `The issuer ${issuer} does not register clients by itself. Register one there with the redirect address ${redirectUri}, and set oauth.clientId.`,
  issuerChanged: (before: string, after: string) =>
    `The client belongs to the issuer ${before}, but the server now names ${after}. If you trust that one, sign out first.`,
  otherResource: (resource: string) =>
    `The server's OAuth metadata is for another address: ${resource}. If that is the server, put it in url.`,
  notHttp: () => "The server's OAuth metadata names an address that is not http or https.",
  localAddress: (host: string) =>
    `The server's OAuth metadata points at ${host}, a loopback or link-local address. The hub does not go there for it.`,
  notJson: () => "The server or its issuer answered with something other than JSON. Check the url.",
  tooLarge: (host: string) => `The answer from ${host} is too large for OAuth.`,
  tooSlow: (host: string) => `${host} did not answer in time.`,
  badToken: () => "The issuer gave a token that cannot be sent in a header.",
} satisfies Record<string, (...details: never[]) => string>;
