import { within } from "../../domain/within.ts";
import type { OAuthRows } from "../../store/oauth-rows.ts";
import { Keyring } from "./keyring.ts";
import type { OAuthTarget } from "./oauth-target.ts";
import type { OAuthRecord } from "./record.ts";

const LAST_REFRESH_MS = 3000;

/** The keyring of each remote server's saved settings. */
export class Keyrings {
  private readonly byServer = new Map<string, Keyring>();
  private readonly lifetime = new AbortController();

  constructor(private readonly rows: OAuthRows<OAuthRecord>) {}

  /** Aborted when the hub stops. */
  get stopped(): AbortSignal {
    return this.lifetime.signal;
  }

  /** Undefined unless the server's saved settings have this binding, which keeps tokens from other origins. */
  find(serverId: string, binding: string): Keyring | undefined {
    const keyring = this.byServer.get(serverId);
    return keyring?.owner.binding === binding ? keyring : undefined;
  }

  /** Takes a server's saved settings, or undefined if it is gone or not remote. Says whether its binding changed. */
  follow(serverId: string, target: OAuthTarget | undefined): boolean {
    const keyring = this.byServer.get(serverId);
    if (keyring?.owner.binding === target?.binding) {
      if (keyring && target) keyring.owner = target;
      return false;
    }
    keyring?.detach();
    if (target) this.byServer.set(serverId, new Keyring(target, { rows: this.rows, serverId }));
    else this.byServer.delete(serverId);
    return true;
  }

  /** Erases a server's record if it was made for other settings than the saved ones. */
  async eraseOutdated(serverId: string): Promise<void> {
    const stored = await this.rows.get(serverId);
    const isOutdated = stored ? !this.find(serverId, stored.binding) : !this.byServer.has(serverId);
    if (isOutdated) await this.erase(serverId);
  }

  async erase(serverId: string): Promise<void> {
    await this.rows.erase(serverId);
    await this.byServer.get(serverId)?.load();
  }

  /** Gives refreshes a moment to end: the issuer may have retired the old refresh token already. */
  async close(): Promise<void> {
    const settled = Promise.all([...this.byServer.values()].map((keyring) => keyring.settled()));
    await within(LAST_REFRESH_MS, settled);
    this.lifetime.abort();
    await settled;
  }
}
