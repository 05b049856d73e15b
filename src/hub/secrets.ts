import { STARS, secretArguments, secretsOf } from "../domain/masks.ts";
import { Redactor } from "../domain/redactor.ts";
import type { ServerSettings } from "../domain/server.ts";
import { OWN_SECRET } from "./own-secrets.ts";
import type { Servers } from "./servers.ts";

/** Takes every configured secret out of a text. A tool can come across those of other servers too. */
export class Secrets {
  /** For secrets that belong to no server. */
  readonly others = new Redactor();
  private readonly stored = new WeakMap<ServerSettings, Redactor>();

  constructor(private readonly servers: Servers) {}

  readonly clean = (text: string): string => {
    // A server's log has learnt what its references and its sign-in gave, but only once it has tried to connect.
    const redactors = this.servers.all.flatMap(({ settings, supervisor }) => [
      supervisor.log.redactor,
      this.redactorOf(settings),
    ]);
    return [this.others, ...redactors].reduce(
      (cleaned, redactor) => redactor.clean(cleaned),
      text.replace(OWN_SECRET, STARS),
    );
  };

  private redactorOf(settings: ServerSettings): Redactor {
    const known = this.stored.get(settings);
    if (known) return known;
    const redactor = new Redactor();
    for (const [name, value] of [...Object.entries(settings.env), ...Object.entries(settings.headers)])
      redactor.addNamed(name, value);
    for (const secret of secretArguments([settings.command ?? "", ...settings.args, settings.url ?? ""]).flatMap(
      secretsOf,
    ))
      redactor.add(secret);
    this.stored.set(settings, redactor);
    return redactor;
  }
}
