import { Emitter } from "../domain/emitter.ts";
import { Fault, notFound } from "../domain/errors.ts";
import { nameKey } from "../domain/names.ts";
import type { NewTokenView, SessionView, TokenRequest, TokenView } from "../domain/token.ts";
import type { TokenRecord, TokenRows } from "../store/token-rows.ts";
import { hashOf, newSecret } from "./own-secrets.ts";
import type { Writes } from "./writes.ts";

const ADMIN_TOKEN_NAME = "admin";

/** Who a REST request comes from. */
export interface Principal extends SessionView {
  /** Of the token. */
  readonly hash: string;
}

/** The tokens of the REST API: the hub's own admin token, and the named ones. */
export class Tokens {
  readonly revoked = new Emitter();
  private readonly admin: Principal;
  private byHash = new Map<string, TokenRecord>();

  constructor(
    adminToken: string,
    private readonly rows: TokenRows,
    private readonly writes: Writes,
  ) {
    this.admin = { name: ADMIN_TOKEN_NAME, role: "admin", hash: hashOf(adminToken) };
    writes.onOutdated(() => this.load());
  }

  async load(): Promise<void> {
    this.byHash = new Map((await this.rows.all()).map((record) => [record.hash, record]));
    this.revoked.emit();
  }

  /** Hashes are compared, so the time that it takes tells nothing of a token. */
  find(hash: string): Principal | undefined {
    return hash === this.admin.hash ? this.admin : this.byHash.get(hash);
  }

  authenticate(token: string): Principal {
    const principal = this.find(hashOf(token));
    if (principal) return principal;
    throw new Fault(
      401,
      "The token is wrong or has been revoked. The admin token is in the data folder, or in TOOLYARD_ADMIN_TOKEN.",
    );
  }

  list(): TokenView[] {
    return [...this.byHash.values()].map(tokenView);
  }

  create(request: TokenRequest): Promise<NewTokenView> {
    return this.writes.run(async () => {
      const holder = [this.admin, ...this.byHash.values()].find(({ name }) => nameKey(name) === nameKey(request.name));
      if (holder) throw new Fault(409, `name: there is a token named "${holder.name}" already. Choose another name.`);
      const token = newSecret("tyt");
      const record = await this.rows.insert(request, hashOf(token));
      this.byHash.set(record.hash, record);
      return { ...tokenView(record), token };
    });
  }

  revoke(id: string): Promise<TokenView> {
    return this.writes.run(async () => {
      const record = [...this.byHash.values()].find((token) => token.id === id);
      if (!record) throw notFound("token", id);
      await this.rows.delete(id);
      this.byHash.delete(record.hash);
      this.revoked.emit();
      return tokenView(record);
    });
  }
}

function tokenView({ id, name, role, createTime }: TokenRecord): TokenView {
  return { id, name, role, createTime };
}
