import { randomUUID } from "node:crypto";
import { generateCookie, getCookie } from "hono/cookie";
import { Fault } from "../domain/errors.ts";
import { CONSOLE_HEADER, hasRole, type Role, type SignInRequest } from "../domain/token.ts";
import { bearerToken } from "../gateway/http-request.ts";
import { hashOf, newSecret } from "../hub/own-secrets.ts";
import type { Principal, Tokens } from "../hub/tokens.ts";
import type { Database } from "../store/database.ts";
import { ExpiringValues } from "../store/expiring-values.ts";
import type { ApiContext } from "./route.ts";

const SESSION_SECONDS = 7 * 24 * 60 * 60;
const LINK_MS = 2 * 60 * 1000;
const PURPOSE = "console session";

/** What a cookie has sealed in it. It names a token by its hash, and so dies with it. */
interface Session {
  id: string;
  tokenHash: string;
  expiry: number;
}

/** Finds out who a REST request comes from, by its token or by the console's cookie. */
export class Access {
  private readonly codes: ExpiringValues<string>;
  private readonly signedOut: ExpiringValues<true>;

  constructor(
    private readonly tokens: Tokens,
    private readonly database: Database,
    private readonly publicUrl: () => string,
  ) {
    this.codes = new ExpiringValues(database, "sign-in code", LINK_MS);
    this.signedOut = new ExpiringValues(database, "ended console session", SESSION_SECONDS * 1000);
  }

  /** Throws a 401 or a 403 unless the request has at least this role. */
  async require(context: ApiContext, role: Role): Promise<Principal> {
    const token = bearerToken(context.env.incoming);
    const principal = token === undefined ? await this.fromCookie(context) : this.tokens.authenticate(token);
    this.cutOffIfRevoked(context, principal);
    if (hasRole(principal.role, role)) return principal;
    throw new Fault(403, `This needs a token with the role ${role}, and "${principal.name}" has ${principal.role}.`);
  }

  async signIn(context: ApiContext, { token, code = "" }: SignInRequest): Promise<Principal> {
    const principal = token ? this.tokens.authenticate(token) : await this.redeem(code);
    const session = { id: randomUUID(), tokenHash: principal.hash, expiry: Date.now() + SESSION_SECONDS * 1000 };
    this.setCookie(context, this.database.vault.seal(PURPOSE, session), SESSION_SECONDS);
    return principal;
  }

  /** A copy of the cookie stops working too. */
  async signOut(context: ApiContext): Promise<void> {
    const session = this.sessionOf(context);
    if (!session) return;
    this.setCookie(context, "", 0);
    await this.signedOut.set(session.id, true);
  }

  /** The code is in the fragment, which a browser sends to no server or proxy. */
  async newLink({ hash }: Principal): Promise<string> {
    const code = newSecret("tyc");
    await this.codes.set(hashOf(code), hash);
    return `${this.publicUrl()}/#code=${code}`;
  }

  /** A body can take minutes to arrive, and its request must not outlast the token. */
  private cutOffIfRevoked({ env: { incoming, outgoing } }: ApiContext, { hash }: Principal): void {
    if (incoming.complete || outgoing.destroyed) return;
    const stop = this.tokens.revoked.on(() => {
      if (!incoming.complete && !this.tokens.find(hash)) incoming.destroy();
    });
    outgoing.once("close", stop);
  }

  private async redeem(code: string): Promise<Principal> {
    const principal = this.tokens.find((await this.codes.take(hashOf(code))) ?? "");
    if (!principal) throw new Fault(401, "The sign-in link has been used or has expired. Make a new one.");
    return principal;
  }

  private async fromCookie(context: ApiContext): Promise<Principal> {
    const session = this.sessionOf(context);
    if (!session) throw new Fault(401, "The admin token is needed. Send it as Authorization: Bearer <token>.");
    const hasEnded = session.expiry <= Date.now() || (await this.signedOut.get(session.id));
    const principal = hasEnded ? undefined : this.tokens.find(session.tokenHash);
    if (!principal) throw new Fault(401, "The session has ended. Sign in again.");
    return principal;
  }

  private sessionOf(context: ApiContext): Session | undefined {
    if (context.req.header(CONSOLE_HEADER) !== "1") return undefined;
    return this.database.vault.open<Session>(PURPOSE, getCookie(context, this.cookieName) ?? "");
  }

  private setCookie({ env }: ApiContext, value: string, maxAge: number): void {
    const secure = new URL(this.publicUrl()).protocol === "https:";
    const cookie = generateCookie(this.cookieName, value, { httpOnly: true, sameSite: "Strict", secure, maxAge });
    env.outgoing.setHeader("set-cookie", cookie);
  }

  /** Browsers share cookies among the ports of a host, where there may be several hubs. */
  private get cookieName(): string {
    return `toolyard-session${new URL(this.publicUrl()).port}`;
  }
}
