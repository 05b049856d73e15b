import { computeScopeUnion, extractWWWAuthenticateParams, OAuthError } from "@modelcontextprotocol/client";
import { NeedsAuth, NotDelivered } from "../connection-error.ts";
import { diagnoses } from "../diagnoses.ts";
import type { ServerLog } from "../server-log.ts";
import type { Refusal } from "./authorizer.ts";
import { explain, IssuerClient } from "./issuer-client.ts";
import type { Keyring } from "./keyring.ts";
import type { OAuthTarget } from "./oauth-target.ts";
import { problems } from "./problems.ts";
import { type Authority, type Challenge, isDue, type OAuthRecord, teachSecrets } from "./record.ts";
import { scopeToAskFor } from "./scopes.ts";

const CLIENT_GONE = ["invalid_client", "unauthorized_client"];
const ISSUER_BUSY = ["server_error", "temporarily_unavailable", "too_many_requests", "slow_down"];

/** Gets new tokens where that takes no person. */
export class Renewal {
  private readonly issuer: IssuerClient;

  constructor(
    private readonly target: OAuthTarget,
    private readonly keyring: Keyring,
    private readonly log: ServerLog,
    stopped: AbortSignal,
  ) {
    // The saved client refreshes, or a trial of another would have the issuer refuse it and so end the sign-in.
    const { clientId, clientSecret } = keyring.owner;
    if (clientSecret) log.redactor.add(clientSecret);
    this.issuer = new IssuerClient({ ...target, clientId, clientSecret }, stopped);
  }

  async renewIfDue(): Promise<void> {
    await this.keyring
      .change(async (record) =>
        record.grant && isDue(record.tokens) ? this.renewed(record, record.grant.authority) : record,
      )
      .catch((error) => this.log.note(explain(error)));
  }

  /** Resolves if there is now another token to try. */
  async recover(refusal: Refusal): Promise<void> {
    const verdict = await this.judge(refusal).catch((error) => new NotDelivered(explain(error)));
    if (!verdict) return;
    verdict.message = this.log.clean(verdict.message);
    throw verdict;
  }

  private async judge({ status, challenge: header, sent, isRepeated }: Refusal): Promise<NotDelivered | undefined> {
    const { challenge, lacksScope } = readChallenge(header);
    const authority = await this.discover(challenge);
    if (!authority) return new NotDelivered(diagnoses.unauthorized(status));

    const { usesClientCredentials } = this.target;
    const mayRenew = !isRepeated && (usesClientCredentials || !lacksScope);
    const hasOtherToken = ({ tokens }: OAuthRecord): boolean => tokens !== undefined && tokens.header !== sent;
    await this.keyring.change(async (stored) => {
      const record = this.noted(stored, challenge, lacksScope, authority);
      // Another connection or replica may have been first.
      const isRenewed = hasOtherToken(record) && !isDue(record.tokens);
      return mayRenew && !isRenewed ? this.renewed(record, authority) : record;
    });

    if (!isRepeated && hasOtherToken(this.keyring.record)) return undefined;
    if (usesClientCredentials) return new NotDelivered(problems.clientRefused(status));
    if (lacksScope) return new NeedsAuth(problems.scopeNeeded(challenge.scope));
    return new NeedsAuth(this.keyring.record.grant ? problems.signInEnded() : problems.signInNeeded());
  }

  private async discover(challenge: Challenge): Promise<Authority | undefined> {
    const expectsOAuth = this.target.isConfigured || challenge.resourceMetadataUrl || this.keyring.record.grant;
    // A server that knows nothing of OAuth may answer anything at the well-known addresses.
    return this.issuer.discover(challenge).catch((error) => (expectsOAuth ? Promise.reject(error) : undefined));
  }

  /** The record with what the next sign-in has to know. A trial of another path on the origin changes nothing. */
  private noted(record: OAuthRecord, challenge: Challenge, lacksScope: boolean, authority: Authority): OAuthRecord {
    if (this.target.url.href !== this.keyring.owner.url.href) return record;
    const { grant, tokens, widerScope } = record;
    const hasOtherIssuer = authority.resource && grant?.authority.metadata.issuer !== authority.metadata.issuer;
    return {
      ...record,
      challenge,
      widerScope: lacksScope ? computeScopeUnion(grant?.scope, widerScope, challenge.scope) : widerScope,
      tokens: hasOtherIssuer ? undefined : tokens,
    };
  }

  /** The record with new tokens, or with none if the issuer has ended the sign-in. */
  private async renewed(record: OAuthRecord, authority: Authority): Promise<OAuthRecord> {
    teachSecrets(this.log.redactor, record);
    if (this.target.usesClientCredentials) return this.renewedAsClient(record, authority);
    const { grant, tokens } = record;
    if (!grant || !tokens?.refreshToken || !isSameAuthority(grant.authority, authority)) return record;
    try {
      const current = { ...grant, authority };
      return { ...record, grant: current, tokens: await this.issuer.refresh(current, tokens.refreshToken) };
    } catch (error) {
      if (!(error instanceof OAuthError) || ISSUER_BUSY.includes(error.code)) throw error;
      const isClientGone = CLIENT_GONE.includes(error.code);
      // A mended secret makes the refresh token good again.
      if (isClientGone && grant.clientId === this.issuer.target.clientId) throw error;
      this.log.note(explain(error));
      return { ...record, grant: isClientGone ? undefined : grant, tokens: undefined };
    }
  }

  private async renewedAsClient(record: OAuthRecord, authority: Authority): Promise<OAuthRecord> {
    this.issuer.checkIssuer(record.grant, authority);
    const scope = scopeToAskFor(this.target, record, authority);
    const grant = { authority, clientId: this.target.clientId ?? "", scope };
    return { ...record, grant, tokens: await this.issuer.requestAsClient(grant) };
  }
}

function isSameAuthority(a: Authority, b: Authority): boolean {
  return a.metadata.issuer === b.metadata.issuer && a.resource === b.resource;
}

function readChallenge(header: string): { challenge: Challenge; lacksScope: boolean } {
  // The SDK reads only a header that starts with this scheme, but a server may offer others first.
  const bearer = /(?:^|,\s*)(Bearer .*)/i.exec(header)?.[1] ?? "";
  const response = new Response(null, { headers: { "www-authenticate": bearer } });
  const { resourceMetadataUrl, scope, error } = extractWWWAuthenticateParams(response);
  return {
    challenge: { resourceMetadataUrl: resourceMetadataUrl?.href, scope },
    lacksScope: error === "insufficient_scope",
  };
}
