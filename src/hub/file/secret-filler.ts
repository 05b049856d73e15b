import { isDeepStrictEqual } from "node:util";
import { Fault } from "../../domain/errors.ts";
import { escapeReferences } from "../../domain/references.ts";
import { type Holder, type PlacedText, textsOf } from "./secret-holders.ts";
import type { StoredSecret } from "./secret-names.ts";

interface SecretSources {
  /** The names that stand for secrets in the file. Any other reference is the hub's to expand. */
  names: ReadonlySet<string>;
  given: Record<string, string>;
  /** What an export of the hub as it is would hide under each name. */
  stored: Map<string, StoredSecret>;
  hubEnv: NodeJS.ProcessEnv;
}

/** Fills in a file's secrets: from the values given, else from what the hub has stored, else from its environment. */
export class SecretFiller {
  private readonly missing = new Set<string>();
  private readonly ambiguous = new Set<string>();

  constructor(private readonly sources: SecretSources) {}

  fill<Settings>(holder: Holder<Settings>, settings: Settings): Settings {
    const { names, given, stored, hubEnv } = this.sources;
    const owner = holder.ownerOf(settings);
    const texts = textsOf(holder, settings);
    return holder.rewrite(settings, ({ text }) =>
      text.replace(/\$\{(\w+)\}/g, (reference, name: string, at: number) => {
        if (!names.has(name)) return reference;
        if (Object.hasOwn(given, name)) return escapeReferences(given[name] ?? "");
        const kept = stored.get(name);
        const isOwn = kept?.owner === owner;
        if (isOwn && isSameSecret(reference, kept, texts)) return kept.secret;
        // As the default of another reference, this one would never be expanded.
        const canStay = Object.hasOwn(hubEnv, name) && !text.endsWith(":-", at);
        if (!canStay) (isOwn ? this.ambiguous : this.missing).add(name);
        return reference;
      }),
    );
  }

  checkComplete(): void {
    const problems: string[] = [];
    if (this.missing.size > 0) problems.push(`no value for ${[...this.missing].join(", ")}`);
    if (this.ambiguous.size > 0) {
      const names = [...this.ambiguous].join(", ");
      problems.push(`the hub cannot tell which stored secret is meant by ${names}, as it has them in other places`);
    }
    if (problems.length === 0) return;
    throw new Fault(400, `secrets: ${problems.join("; ")}. Set these variables. Nothing was changed.`);
  }
}

/**
 * Namesakes, such as the values of a repeated `--token`, are numbered in the order in which they stand. So the file
 * means what the hub does by such a name only while both have the same from the first namesake to the last.
 */
function isSameSecret(reference: string, { stem, texts: exported }: StoredSecret, written: PlacedText[]): boolean {
  const namesake = new RegExp(`\\$\\{${stem}(_\\d+)?\\}`, "g");
  const isAlone = (texts: PlacedText[]): boolean =>
    new Set(texts.flatMap(({ text }) => text.match(namesake) ?? [])).size === 1;
  const stretchIn = (texts: PlacedText[]): PlacedText[] => {
    const place = texts.find(({ text }) => text.includes(reference))?.place;
    const isRival = (other: PlacedText): boolean => other.place === place && other.text.search(namesake) >= 0;
    return texts.slice(texts.findIndex(isRival), texts.findLastIndex(isRival) + 1);
  };
  return (isAlone(exported) && isAlone(written)) || isDeepStrictEqual(stretchIn(exported), stretchIn(written));
}
