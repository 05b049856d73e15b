import type { IncomingMessage } from "node:http";
import { Fault } from "../domain/errors.ts";

export const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

/** Keeps out pages of other sites, also those that have pointed their own name at this machine. */
export class HostGuard {
  private readonly hostnames: Set<string>;
  private lastGoodHost: string | undefined;

  constructor(private readonly publicUrl: URL) {
    this.hostnames = new Set([...LOOPBACK_HOSTS, publicUrl.hostname]);
  }

  check({ headers: { host = "", origin } }: IncomingMessage): void {
    if (host !== this.lastGoodHost) {
      if (!this.hostnames.has(host.toLowerCase().replace(/:\d*$/, ""))) throw refusal("Host", host);
      this.lastGoodHost = host;
    }
    if (origin !== undefined && !this.isOwnOrigin(origin)) throw refusal("Origin", origin);
  }

  private isOwnOrigin(origin: string): boolean {
    if (origin === this.publicUrl.origin) return true;
    return /^https?:/.test(origin) && URL.canParse(origin) && LOOPBACK_HOSTS.includes(new URL(origin).hostname);
  }
}

function refusal(header: string, value: string): Fault {
  return new Fault(
    403,
    `The ${header} ${JSON.stringify(value)} is not this hub's. Use its public URL, or set --public-url to this address.`,
  );
}
