import { isDeepStrictEqual } from "node:util";
import type { Config, Listing } from "../clients/config.ts";
import { pointsAtHub } from "../clients/hub-entry.ts";
import { readEntry } from "../clients/read-entry.ts";
import type { ImportEntry } from "../domain/client-import.ts";
import { Fault } from "../domain/errors.ts";
import { nameHash, nameKey, toolPrefixOf } from "../domain/names.ts";
import { Name } from "../domain/schema.ts";
import type { ServerSettings } from "../domain/server.ts";
import { settingsFor } from "./file/written-server.ts";

const MAX_ADAPTED_LENGTH = 100;
/** A server's description ends in this, which is how a later import can name where the server came from. */
const PROVENANCE = /Imported from (.*)\.$/s;
/** Whether a server is switched on, and how the hub shares it, may change after an import without making it another. */
const COMPARED = [
  "transport",
  "command",
  "args",
  "env",
  "cwd",
  "url",
  "headers",
  "oauth",
  "connectTimeoutSeconds",
  "readTimeoutSeconds",
  "includeTools",
  "excludeTools",
] as const;

export interface ImportContext {
  /** What to call the file. */
  source: string;
  home: string;
  project: string | undefined;
  hubUrls: string[];
}

export interface Step extends Pick<ImportEntry, "name" | "path" | "outcome" | "problems"> {
  settings: ServerSettings | undefined;
}

/** Decides what becomes of each entry of one file. It changes nothing, and the same file always gets the same names. */
export class ImportPlan {
  readonly steps: Step[];
  private readonly byName = new Map<string, ServerSettings>();
  private readonly byPrefix = new Map<string, ServerSettings>();
  /** For each name in the hub, the file's name that has first call on it. */
  private readonly claims = new Map<string, string>();

  constructor(
    private readonly config: Config,
    existing: readonly ServerSettings[],
    private readonly context: ImportContext,
  ) {
    for (const settings of existing) this.add(settings);
    for (const { key } of config.listings) {
      if (Name.safeParse(key).success) this.claims.set(nameKey(key.trim()), nameKey(key.trim()));
    }
    this.steps = config.listings.map((listing) => this.stepFor(listing));
  }

  private stepFor(listing: Listing): Step {
    try {
      return this.decide(listing);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const { key: name, path } = listing;
      return { name, path, outcome: "invalid", settings: undefined, problems: [error.message] };
    }
  }

  private decide({ key, path, project, fields }: Listing): Step {
    const { home, hubUrls } = this.context;
    const read = readEntry(fields, this.config.format, { home, project: project ?? this.context.project });
    if (pointsAtHub(read.settings, hubUrls)) return { ...read, name: key, path, outcome: "self", problems: [] };

    const { problems } = read;
    const name = this.nameFor(key, problems);
    const source = project === undefined ? this.context.source : `${this.context.source}, project ${project}`;
    const description = `${read.settings.description ?? ""} Imported from ${source}.`.trim();
    const settings = settingsFor({ ...read.settings, name, description });
    const holder = this.byName.get(nameKey(name)) ?? this.byPrefix.get(toolPrefixOf(settings));
    if (!holder) return { name, path, outcome: "create", settings: this.add(settings), problems };

    const differences = COMPARED.filter((field) => !isDeepStrictEqual(holder[field], settings[field]));
    if (differences.length === 0) return { name: holder.name, path, outcome: "exists", settings, problems: [] };
    const holderSource = PROVENANCE.exec(holder.description ?? "")?.[1] ?? "the hub's own settings";
    const conflict = `The entry in ${source} differs in ${differences.join(", ")} from the server "${holder.name}", which came from ${holderSource}. Nothing was overwritten. To have both, rename one.`;
    return { name, path, outcome: "conflict", settings, problems: [conflict] };
  }

  /** The entry's name made legal. If another name comes to the same, or to the same tool prefix, it ends in a hash. */
  private nameFor(key: string, problems: string[]): string {
    const name = Name.safeParse(key).data ?? adapted(key);
    const hashed = `${adapted(name)}-${nameHash(key)}`;
    if (this.byName.has(nameKey(hashed))) return hashed;

    const claimant = this.claims.get(nameKey(name)) ?? nameKey(key.trim());
    this.claims.set(nameKey(name), claimant);
    const isPrefixTaken = !this.byName.has(nameKey(name)) && this.byPrefix.has(toolPrefixOf({ name, alias: null }));
    if (claimant === nameKey(key.trim()) && !isPrefixTaken) return name;
    problems.push(`It is named "${hashed}", because "${key}" would share its tool prefix with another server.`);
    return hashed;
  }

  private add(settings: ServerSettings): ServerSettings {
    this.byName.set(nameKey(settings.name), settings);
    this.byPrefix.set(toolPrefixOf(settings), settings);
    return settings;
  }
}

/** `@acme/notes` becomes `acme-notes`. */
function adapted(key: string): string {
  const words = key.match(/[\p{L}\p{M}\p{N}_.-]+/gu) ?? ["server"];
  return [...words.join("-")].slice(0, MAX_ADAPTED_LENGTH).join("");
}
