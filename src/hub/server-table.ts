import { messageOf } from "../domain/errors.ts";
import { prefixedName, toolPrefixOf } from "../domain/names.ts";
import type { ServerSettings } from "../domain/server.ts";
import { isSameJson } from "../oversight/tool-diff.ts";
import { byList, type Catalog, isNamed, type ListName } from "../protocol/catalog.ts";
import { fieldsOf } from "../protocol/json-reader.ts";
import { needsWrapping } from "../protocol/legacy-forms.ts";
import { type HeaderParam, headerParamsOf } from "../protocol/mirrored-headers.ts";
import { byName, SAME_NAME } from "../protocol/named-definitions.ts";
import { decode, decodeString, type RawJson } from "../protocol/raw-json.ts";
import type { Definitions } from "../store/tool-rows.ts";
import { Section } from "./section.ts";
import type { Source } from "./source.ts";

/** One tool, prompt, resource or template. */
export interface Entry {
  readonly table: ServerTable;
  /** What agents know it by. Resources and templates keep their URIs. */
  readonly name: string;
  /** What the server knows it by. */
  readonly rawName: string;
  /** As the server wrote it. */
  readonly definition: RawJson;
  /** Whether an agent that is bound to it gets it. */
  readonly isAvailable: boolean;
  /** Whether it is a tool whose definition waits for a person's review. */
  readonly isHeld: boolean;
  /** Whether legacy clients get its output under `result`. */
  readonly wrapsOutput: boolean;
  readonly headerParams?: readonly HeaderParam[];
}

type Traits = Pick<Entry, "isAvailable" | "isHeld" | "wrapsOutput" | "headerParams">;

/** Gives the server a name without a prefix, if it may have it. */
export type ClaimBareName = (list: ListName, rawName: string) => string | undefined;

/** What one source offers under one set of settings. It never changes: a new one takes its place. */
export class ServerTable {
  readonly prefix: string;
  readonly entries: Record<ListName, Map<string, Entry>>;
  readonly toolsByRawName: Map<string, Entry>;
  /** The available entries of each list. */
  readonly sections: Record<ListName, Section<Entry>>;
  private readonly passesFilter: (rawName: string) => boolean;

  constructor(
    readonly source: Source,
    readonly settings: ServerSettings,
    /** Undefined until the server has listed its tools once. */
    readonly catalog: Catalog | undefined,
    claimBareName: ClaimBareName,
    /** Set if the server is under review. Any tool that is not among these is held. */
    readonly accepted?: Definitions,
  ) {
    this.prefix = toolPrefixOf(settings);
    this.passesFilter = toolFilter(settings);
    this.entries = byList((list) => this.readList(list, claimBareName));
    this.toolsByRawName = new Map([...this.entries.tools.values()].map((entry) => [entry.rawName, entry]));
    this.sections = byList(
      (list) =>
        new Section(
          list,
          [...this.entries[list].values()].filter((entry) => entry.isAvailable),
        ),
    );
  }

  get isAvailable(): boolean {
    return this.settings.enabled && this.catalog !== undefined;
  }

  get heldTools(): Entry[] {
    return [...this.entries.tools.values()].filter(({ isHeld }) => isHeld);
  }

  private readList(list: ListName, claimBareName: ClaimBareName): Map<string, Entry> {
    const leaveOut = (definition: RawJson, reason: string): void => this.noteLeftOut(list, definition, reason);
    const definitions = [...byName(list, this.catalog?.lists[list], leaveOut)];
    // Servers do not all keep their own order from one listing to the next.
    definitions.sort(([a], [b]) => (a < b ? -1 : 1));
    const entries = new Map<string, Entry>();
    for (const [rawName, definition] of definitions) {
      try {
        const traits = list === "tools" ? this.toolTraits(rawName, definition) : this.plainTraits;
        const name = this.expose(list, rawName, claimBareName);
        if (entries.has(name)) leaveOut(definition, SAME_NAME);
        else entries.set(name, { table: this, name, rawName, definition, ...traits });
      } catch (error) {
        leaveOut(definition, messageOf(error));
      }
    }
    return entries;
  }

  private get plainTraits(): Traits {
    return { isAvailable: this.settings.enabled, isHeld: false, wrapsOutput: false, headerParams: undefined };
  }

  /** Throws if the tool is malformed. */
  private toolTraits(rawName: string, definition: RawJson): Traits {
    const isWanted = this.passesFilter(rawName);
    const isHeld = isWanted && !this.accepts(rawName, definition);
    return {
      isAvailable: this.settings.enabled && isWanted && !isHeld,
      isHeld,
      wrapsOutput: definition.includes("outputSchema") && needsWrapping(fieldsOf(definition).get("outputSchema")),
      headerParams: this.headerParamsOf(definition),
    };
  }

  private accepts(rawName: string, definition: RawJson): boolean {
    return !this.accepted || isSameJson(this.accepted.get(rawName), definition);
  }

  private expose(list: ListName, rawName: string, claimBareName: ClaimBareName): string {
    if (!isNamed(list)) return rawName;
    return (this.settings.prefixTools ? undefined : claimBareName(list, rawName)) ?? prefixedName(this.prefix, rawName);
  }

  /** Wrong annotations make a tool malformed only where the headers would have to be sent. */
  private headerParamsOf(definition: RawJson): HeaderParam[] | undefined {
    if (!definition.includes("x-mcp-header")) return undefined;
    try {
      return headerParamsOf(decode(fieldsOf(definition).get("inputSchema")));
    } catch (error) {
      if (this.settings.transport === "stdio" || this.catalog?.introduction.era === "legacy") return undefined;
      throw error;
    }
  }

  private noteLeftOut(list: ListName, definition: RawJson, reason: string): void {
    const name = decodeString(fieldsOf(definition).get("name"));
    this.source.supervisor?.log.note(
      `Left out a malformed entry of ${list}${name ? `, ${JSON.stringify(name)}` : ""}: ${reason}`,
    );
  }
}

/** Spaces around a name do not count, or one that was pasted with them would exclude nothing. */
function toolFilter({ includeTools, excludeTools }: ServerSettings): (rawName: string) => boolean {
  const trimmed = (names: string[]): Set<string> => new Set(names.map((name) => name.trim()));
  const included = includeTools && trimmed(includeTools);
  const excluded = trimmed(excludeTools ?? []);
  return (rawName) => (included?.has(rawName.trim()) ?? true) && !excluded.has(rawName.trim());
}
