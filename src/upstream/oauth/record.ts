import type { AuthorizationServerMetadata, OAuthClientInformationMixed } from "@modelcontextprotocol/client";
import type { Redactor } from "../../domain/redactor.ts";

/** What the hub keeps of one server's OAuth. */
export interface OAuthRecord {
  /** The `binding` of the settings that it was made for. It is of no use to any others. */
  binding: string;
  /** What the server said when it last refused the hub. */
  challenge?: Challenge;
  /** The scopes that were too few for a call, and those that the call asked for. */
  widerScope?: string;
  grant?: Grant;
  tokens?: Tokens;
}

export interface Challenge {
  resourceMetadataUrl?: string;
  scope?: string;
}

/** Who gives out a server's tokens. */
export interface Authority {
  metadata: AuthorizationServerMetadata;
  /** Exactly as the server publishes it. Servers of 2025-03-26 publish none. */
  resource?: string;
  resourceScope?: string;
}

/** What tokens were asked for, from whom and as whom. */
export interface Grant {
  authority: Authority;
  clientId: string;
  /** Only for a client that the hub registered itself. A configured secret stays in the server's settings. */
  registration?: Registration;
  scope?: string;
}

export interface Registration {
  client: OAuthClientInformationMixed;
  redirectUri: string;
}

export interface Tokens {
  /** The whole value of the `Authorization` header. */
  header: string;
  refreshToken?: string;
  /** In milliseconds since 1970. Left out if they do not run out, or cannot be replaced. */
  renewTime?: number;
}

export function isDue(tokens: Tokens | undefined): boolean {
  return tokens?.renewTime !== undefined && tokens.renewTime <= Date.now();
}

export function teachSecrets(redactor: Redactor, { tokens, grant }: Partial<OAuthRecord>): void {
  for (const secret of [tokens?.header, tokens?.refreshToken, grant?.registration?.client.client_secret]) {
    if (secret) redactor.addPassing(secret);
  }
}
