import {
  isStrictScopeSuperset,
  OAuthError,
  startAuthorization,
  validateAuthorizationResponseIssuer,
} from "@modelcontextprotocol/client";
import { Fault } from "../../domain/errors.ts";
import { isHttpUrl } from "../../domain/server.ts";
import type { ServerLog } from "../server-log.ts";
import { explain, IssuerClient } from "./issuer-client.ts";
import type { OAuthTarget } from "./oauth-target.ts";
import { problems } from "./problems.ts";
import { type Authority, type Grant, type OAuthRecord, type Tokens, teachSecrets } from "./record.ts";
import { scopeToAskFor } from "./scopes.ts";

/** What the second half of a sign-in needs from the first. */
export interface BegunSignIn {
  grant: Grant;
  codeVerifier: string;
  redirectUri: string;
}

/** The two halves of a person's sign-in. Each throws a `Fault` that is fit to show. */
export class SignIn {
  private readonly issuer: IssuerClient;

  constructor(
    private readonly target: OAuthTarget,
    private readonly log: ServerLog,
    stopped: AbortSignal,
  ) {
    this.issuer = new IssuerClient(target, stopped);
  }

  begin(record: OAuthRecord, redirectUri: string, state: string): Promise<{ url: string; begun: BegunSignIn }> {
    return this.explained(422, async () => {
      const authority = await this.issuer.discover(record.challenge);
      if (!authority) throw new Error(problems.noMetadata());
      const { metadata, resource } = authority;
      if (!metadata.code_challenge_methods_supported?.includes("S256"))
        throw new Error(problems.noPkce(metadata.issuer));
      if (!isHttpUrl(metadata.authorization_endpoint)) throw new Error(problems.notHttp());
      this.issuer.checkIssuer(record.grant, authority);

      const grant = await this.grantFor(record, authority, redirectUri);
      const { authorizationUrl, codeVerifier } = await startAuthorization(metadata.issuer, {
        metadata,
        resource,
        clientInformation: { client_id: grant.clientId },
        redirectUrl: redirectUri,
        scope: grant.scope,
        state,
      });
      return { url: authorizationUrl.href, begun: { grant, codeVerifier, redirectUri } };
    });
  }

  /** `answer` is the query that the issuer sent the browser back with. */
  finish({ grant, codeVerifier, redirectUri }: BegunSignIn, answer: URLSearchParams): Promise<Tokens> {
    return this.explained(400, async () => {
      const { metadata } = grant.authority;
      const iss = answer.get("iss") ?? undefined;
      // This comes first, because the error of another issuer must not be shown either.
      validateAuthorizationResponseIssuer({
        iss,
        expectedIssuer: metadata.issuer,
        issParameterSupported: metadata.authorization_response_iss_parameter_supported === true,
      });
      const authorizationCode = answer.get("code");
      if (!authorizationCode) {
        throw new OAuthError(answer.get("error") ?? "without a code", answer.get("error_description") ?? "");
      }
      teachSecrets(this.log.redactor, { grant });
      return this.issuer.exchange(grant, { authorizationCode, iss, codeVerifier, redirectUri });
    });
  }

  private async grantFor(record: OAuthRecord, authority: Authority, redirectUri: string): Promise<Grant> {
    const scope = scopeToAskFor(this.target, record, authority);
    const { issuer, client_id_metadata_document_supported: takesDocument } = authority.metadata;
    const clientId = this.target.clientId ?? (takesDocument ? this.target.clientMetadataUrl : undefined);
    if (clientId) return { authority, clientId, scope };

    const before = record.grant;
    const stillFits =
      before?.authority.metadata.issuer === issuer &&
      before.registration?.redirectUri === redirectUri &&
      !isStrictScopeSuperset(scope, before.scope);
    const registration =
      (stillFits && before.registration) || (await this.issuer.register(authority, redirectUri, scope));
    return { authority, clientId: registration.client.client_id, registration, scope };
  }

  private explained<Result>(status: 400 | 422, task: () => Promise<Result>): Promise<Result> {
    return task().catch((error) => {
      this.log.note(explain(error));
      throw new Fault(status, this.log.clean(explain(error)));
    });
  }
}
