import { Fault } from "../../domain/errors.ts";
import { replaceSecrets, type SecretText } from "../../domain/masks.ts";
import { nameKey } from "../../domain/names.ts";
import { escapeReferences } from "../../domain/references.ts";

export interface StoredSecret {
  owner: string;
  secret: string;
}

/** A stored secret goes back only to the server or provider that it came from. */
export function ownerOf(kind: "server" | "provider", { name }: { name: string }): string {
  return `${kind} ${nameKey(name)}`;
}

/** Writes each secret as a generated `${NAME}`, and keeps what each name stands for. */
export class SecretNames {
  readonly values = new Map<string, StoredSecret>();

  /** `referredTo` are the variables that the settings name already, which must keep their meaning. */
  constructor(private readonly referredTo: ReadonlySet<string>) {}

  /** `prefix` is the server's prefix or the provider's name. */
  hide(owner: string, prefix: string, secretText: SecretText): string {
    return replaceSecrets(secretText, (secret, label) => {
      const words = `${prefix} ${label}`.toUpperCase().match(/[A-Z0-9]+/g) ?? [];
      const stem = words.join("_").replace(/^(?=\d|TOOLYARD_|$)/, "SECRET_");
      let name = stem;
      for (let count = 2; this.values.has(name) || this.referredTo.has(name); count++) name = `${stem}_${count}`;
      this.values.set(name, { owner, secret });
      return `\${${name}}`;
    });
  }
}

export interface SecretSources {
  /** The names that stand for secrets in the file. Any other reference is the hub's to expand. */
  names: string[];
  given: Record<string, string>;
  /** What an export of the hub as it is would hide under each name. */
  stored: Map<string, StoredSecret>;
  hubEnv: NodeJS.ProcessEnv;
}

/** Fills in a file's secrets: from the values given, else from what the hub has stored, else from its environment. */
export class SecretFiller {
  private readonly names: Set<string>;
  private readonly missing = new Set<string>();

  constructor(private readonly sources: SecretSources) {
    this.names = new Set(sources.names);
  }

  fill(owner: string, text: string): string {
    const { given, stored, hubEnv } = this.sources;
    return text.replace(/\$\{(\w+)\}/g, (reference, name: string, at: number) => {
      if (!this.names.has(name)) return reference;
      const kept = stored.get(name);
      const ownSecret = kept?.owner === owner ? kept.secret : undefined;
      const value = Object.hasOwn(given, name) ? escapeReferences(given[name] ?? "") : ownSecret;
      // As the default of another reference, this one would never be expanded.
      const canStay = Object.hasOwn(hubEnv, name) && !text.endsWith(":-", at);
      if (value === undefined && !canStay) this.missing.add(name);
      return value ?? reference;
    });
  }

  checkComplete(): void {
    if (this.missing.size === 0) return;
    throw new Fault(
      400,
      `secrets: no value for ${[...this.missing].join(", ")}. Set these variables. Nothing was changed.`,
    );
  }
}
