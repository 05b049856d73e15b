import { NotDelivered } from "../connection-error.ts";
import { diagnoses } from "../diagnoses.ts";
import type { ServerLog } from "../server-log.ts";
import type { Authorizer, Refusal } from "./authorizer.ts";
import { Keyring } from "./keyring.ts";
import type { Keyrings } from "./keyrings.ts";
import { hasApiKey, hasOwnAuthorization, type OAuthTarget } from "./oauth-target.ts";
import { isDue, type OAuthRecord, teachSecrets } from "./record.ts";
import type { Renewal } from "./renewal.ts";

/** Undefined for a server that has an `Authorization` header of its own. */
export async function authorizerFor(
  target: OAuthTarget,
  serverId: string,
  keyrings: Keyrings,
  log: ServerLog,
): Promise<Authorizer | undefined> {
  if (hasOwnAuthorization(target)) return undefined;
  await keyrings.find(serverId, target.binding)?.load();
  return new TokenAuthorizer(target, serverId, keyrings, log);
}

class TokenAuthorizer implements Authorizer {
  private lastKeyring: Keyring;
  private taught: OAuthRecord | undefined;

  constructor(
    private readonly target: OAuthTarget,
    private readonly serverId: string,
    private readonly keyrings: Keyrings,
    private readonly log: ServerLog,
  ) {
    this.lastKeyring = new Keyring(target);
  }

  get header(): string | undefined {
    const { record } = this.keyring;
    if (record !== this.taught) teachSecrets(this.log.redactor, record);
    this.taught = record;
    return record.tokens?.header;
  }

  get isDue(): boolean {
    return isDue(this.keyring.record.tokens);
  }

  renew(): Promise<void> {
    return this.shared("due", (renewal) => renewal.renewIfDue());
  }

  async recover(refusal: Refusal): Promise<void> {
    const { header, target } = this;
    if (refusal.status === 401 && header && header !== refusal.sent) return;
    const reliesOnKey = !target.isConfigured && !this.keyring.record.grant && hasApiKey(target);
    const isForbidden = refusal.status === 403 && !refusal.challenge.includes("insufficient_scope");
    if (reliesOnKey || isForbidden) throw new NotDelivered(diagnoses.unauthorized(refusal.status));
    await this.shared(JSON.stringify([target.url, refusal]), (renewal) => renewal.recover(refusal));
  }

  /**
   * Settings on trial have a keyring of their own until they are saved. A connection whose settings have been
   * replaced keeps the last one, for its calls in flight.
   */
  private get keyring(): Keyring {
    this.lastKeyring = this.keyrings.find(this.serverId, this.target.binding) ?? this.lastKeyring;
    return this.lastKeyring;
  }

  private shared(key: string, task: (renewal: Renewal) => Promise<void>): Promise<void> {
    const { keyring } = this;
    return keyring.share(key, async () => {
      const { Renewal } = await import("./renewal.ts");
      await task(new Renewal(this.target, keyring, this.log, this.keyrings.stopped));
    });
  }
}
