import { unescape as percentDecode } from "node:querystring";
import { secretArguments, secretsOf } from "../domain/masks.ts";
import type { Redactor } from "../domain/redactor.ts";
import { expandReferences, type Variables } from "../domain/references.ts";
import { isHttpUrl, type ServerSettings } from "../domain/server.ts";
import { ConnectionError } from "./connection-error.ts";
import { diagnoses } from "./diagnoses.ts";
import { childEnvironment } from "./stdio/child-environment.ts";
import type { Headers } from "./transport.ts";

export interface ProcessTarget {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string | null;
}

export interface HttpTarget {
  url: URL;
  headers: Headers;
}

/** Fills in the references of a server's settings, and teaches the redactor every secret that turns up. */
export class TargetResolver {
  constructor(
    private readonly hubEnv: NodeJS.ProcessEnv,
    private readonly redactor: Redactor,
  ) {}

  process(settings: ServerSettings): ProcessTarget {
    const env = this.expandValues(settings.env);
    const args = settings.args.map((arg) => this.expand(arg, env));
    const command = this.expand(settings.command ?? "");
    this.learnCredentials([command, ...args]);
    this.learnCredentials(inheritedAddresses(this.hubEnv));
    return { command, args, env, cwd: settings.cwd && this.expand(settings.cwd) };
  }

  http(settings: ServerSettings): HttpTarget {
    const address = this.expand(settings.url ?? "");
    this.learnCredentials([address]);
    if (!isHttpUrl(address)) throw new ConnectionError(diagnoses.badUrl());
    const url = new URL(address);
    const headers: Headers = {};
    if (url.username || url.password) {
      headers.authorization = `Basic ${Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString("base64")}`;
      this.redactor.add(headers.authorization);
      this.redactor.add(percentDecode(url.password));
      url.username = url.password = "";
    }
    for (const [name, value] of Object.entries(this.expandValues(settings.headers))) {
      if (!/^[\t -~\x80-\xff]*$/.test(value.trim())) throw new ConnectionError(diagnoses.badHeader(name));
      headers[name.toLowerCase()] = value.trim();
    }
    return { url, headers };
  }

  private expand(text: string, ownEnv: Record<string, string> = {}): string {
    const variables: Variables = (name) => {
      const source = Object.hasOwn(ownEnv, name) ? ownEnv : this.hubEnv;
      const value = Object.hasOwn(source, name) ? source[name] : undefined;
      if (value !== undefined) this.redactor.addNamed(name, value);
      return value;
    };
    return expandReferences(text, variables);
  }

  private expandValues(values: Record<string, string>): Record<string, string> {
    const expanded = Object.entries(values).map(([name, value]) => [name, this.expand(value)] as const);
    for (const [name, value] of expanded) this.redactor.addNamed(name, value);
    return Object.fromEntries(expanded);
  }

  private learnCredentials(texts: string[]): void {
    for (const secret of secretArguments(texts).flatMap(secretsOf)) this.redactor.add(secret);
  }
}

/** The proxies and package indexes that a child is told of, whose addresses may hold a password. */
function inheritedAddresses(hubEnv: NodeJS.ProcessEnv): string[] {
  return Object.values(childEnvironment(hubEnv, {})).flatMap((value) => (value?.includes("://") ? [value] : []));
}
