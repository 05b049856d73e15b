import { randomBytes, randomUUID } from "node:crypto";
import { Fault, messageOf } from "../domain/errors.ts";
import type { Bus, Topic } from "../store/bus.ts";
import type { Database } from "../store/database.ts";
import { ExpiringValues } from "../store/expiring-values.ts";
import type { Keyring } from "../upstream/oauth/keyring.ts";
import type { Keyrings } from "../upstream/oauth/keyrings.ts";
import { hasOwnAuthorization, type OAuthTarget, oauthTarget } from "../upstream/oauth/oauth-target.ts";
import type { BegunSignIn, SignIn } from "../upstream/oauth/sign-in.ts";
import { TargetResolver } from "../upstream/target.ts";
import type { Hub } from "./hub.ts";
import { hashOf } from "./own-secrets.ts";
import type { Server } from "./server.ts";

const SIGN_IN_MINUTES = 15;

interface Pending extends BegunSignIn {
  serverId: string;
  binding: string;
}

interface Notice {
  serverId: string;
  isSignedOut: boolean;
  sender: string;
}

export interface SignInParts {
  keyrings: Keyrings;
  database: Database;
  bus: Bus;
  hubEnv: NodeJS.ProcessEnv;
  redirectUri(): string;
}

/** Signs in to servers and out of them, and sees that no tokens outlast the settings that they were given for. */
export class SignIns {
  private readonly pending: ExpiringValues<Pending>;
  private readonly notices: Topic<Notice>;
  private readonly replicaId = randomUUID();

  constructor(
    private readonly hub: Pick<Hub, "servers" | "writes">,
    private readonly parts: SignInParts,
  ) {
    this.pending = new ExpiringValues(parts.database, "sign-in", SIGN_IN_MINUTES * 60_000);
    this.notices = parts.bus.topic("sign-ins");
    this.notices.on(({ serverId, isSignedOut, sender }) => {
      if (sender !== this.replicaId) void hub.servers.find(serverId)?.supervisor.refresh(isSignedOut);
    });
    hub.servers.changed.on((server) => this.follow(server));
    for (const server of hub.servers.all) this.follow(server);
  }

  /** Gives the address for a person to open. */
  async start(serverId: string): Promise<string> {
    const server = this.hub.servers.get(serverId);
    const keyring = this.keyringToSignIn(server);
    await keyring.load();
    const state = randomBytes(32).toString("base64url");
    const signIn = await this.signInFor(server, keyring);
    const { url, begun } = await signIn.begin(keyring.record, this.parts.redirectUri(), state);
    await this.pending.set(hashOf(state), { ...begun, serverId, binding: keyring.owner.binding });
    return url;
  }

  /** Takes the query that the browser came back with. Resolves when the reconnection has ended, however it ended. */
  async finish(answer: URLSearchParams): Promise<Server> {
    const key = hashOf(answer.get("state") ?? "");
    // Anyone can ask, and reading first keeps a guess from costing a write.
    const pending = (await this.pending.get(key)) && (await this.pending.take(key));
    if (!pending) {
      throw new Fault(400, `This sign-in is unknown, used up or over ${SIGN_IN_MINUTES} minutes old. Start a new one.`);
    }
    const keyring = this.keyringOf(pending);
    const server = this.hub.servers.get(pending.serverId);
    const tokens = await (await this.signInFor(server, keyring)).finish(pending, answer);
    await this.hub.writes.run(async () => {
      const current = this.keyringOf(pending);
      await current.load();
      await current.set({ ...current.record, grant: pending.grant, tokens });
    });
    await this.reconnect(server, false);
    return server;
  }

  /** Forgets the tokens and the registration, and ends the connections that used them. */
  async signOut(serverId: string): Promise<Server> {
    const server = this.remoteServer(this.hub.servers.get(serverId));
    await this.hub.writes.run(() => this.parts.keyrings.erase(serverId));
    await this.reconnect(server, true);
    return server;
  }

  private async reconnect({ serverId, supervisor }: Server, isSignedOut: boolean): Promise<void> {
    supervisor.log.note(isSignedOut ? "Signed out." : "Signed in.");
    this.notices.publish({ serverId, isSignedOut, sender: this.replicaId });
    await supervisor.refresh(isSignedOut);
    await this.hub.writes.settled();
  }

  private follow(server: Server): void {
    const { keyrings } = this.parts;
    const { serverId } = server;
    const isGone = !this.hub.servers.find(serverId);
    let target: OAuthTarget | undefined;
    try {
      target = isGone || server.settings.transport === "stdio" ? undefined : this.targetOf(server);
    } catch {
      // A variable that is unset for now is no reason to lose a sign-in. The connection reports it.
      return;
    }
    if (keyrings.follow(serverId, target) || isGone) {
      this.hub.writes.inBackground(`the sign-out of server ${serverId}`, () => keyrings.eraseOutdated(serverId));
    }
  }

  private targetOf({ settings, supervisor: { log } }: Server): OAuthTarget {
    const { hubEnv } = this.parts;
    try {
      return oauthTarget(settings, new TargetResolver(hubEnv, log.redactor).http(settings), hubEnv, log.redactor);
    } catch (error) {
      throw new Fault(422, log.clean(messageOf(error)));
    }
  }

  private remoteServer(server: Server): Server {
    if (server.settings.transport !== "stdio") return server;
    throw new Fault(409, "A stdio server has no OAuth. Give it its credentials in envJson.");
  }

  private keyringToSignIn(server: Server): Keyring {
    const target = this.targetOf(this.remoteServer(server));
    if (target.usesClientCredentials) {
      throw new Fault(409, "oauth.grant: with client_credentials the hub gets its tokens by itself, with no sign-in.");
    }
    if (hasOwnAuthorization(target)) {
      throw new Fault(409, "headersJson: the server has an Authorization header of its own. Remove it to use OAuth.");
    }
    return this.keyringOf({ serverId: server.serverId, binding: target.binding });
  }

  private keyringOf({ serverId, binding }: Pick<Pending, "serverId" | "binding">): Keyring {
    const keyring = this.parts.keyrings.find(serverId, binding);
    if (!keyring) throw new Fault(409, "The server was changed or deleted during the sign-in. Start a new one.");
    return keyring;
  }

  private async signInFor(server: Server, keyring: Keyring): Promise<SignIn> {
    const { SignIn } = await import("../upstream/oauth/sign-in.ts");
    return new SignIn(keyring.owner, server.supervisor.log, this.parts.keyrings.stopped);
  }
}
