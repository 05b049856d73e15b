import type { Happening } from "../../domain/history.ts";
import { prefixedName } from "../../domain/names.ts";

export interface Nameable {
  /** Stays the same through a rename, and is never another tool's. */
  readonly id: string;
  /** What the tool is bound by. */
  readonly name: string;
  readonly shortName: string | undefined;
  readonly prefix: string;
}

/** The names that the model knows tools by. Once a name has meant a tool in a conversation, it means no other. */
export class ToolNames {
  private readonly meanings: Map<string, string>;
  private unsaved: [string, string][] = [];

  constructor(history: readonly Happening[]) {
    this.meanings = new Map(history.flatMap((event) => ("names" in event && event.names) || []));
  }

  meaningOf(name: string): string | undefined {
    return this.meanings.get(name);
  }

  /** The tools by the names to show: short where no other has that name, and else in full. */
  assign<Tool extends Nameable>(tools: readonly Tool[]): Map<string, Tool> {
    const uses = new Map<string | undefined, number>();
    for (const { name, shortName } of tools) {
      uses.set(name, (uses.get(name) ?? 0) + 1);
      if (shortName !== name) uses.set(shortName, (uses.get(shortName) ?? 0) + 1);
    }
    const named = new Map<string, Tool>();
    for (const tool of tools) {
      const { id, shortName } = tool;
      const isShort = shortName !== undefined && uses.get(shortName) === 1 && this.claim(shortName, id);
      named.set(isShort ? shortName : this.fullName(tool), tool);
    }
    return named;
  }

  /** The name that the tool is bound by or, if that has meant another, one made from it. */
  fullName({ id, name, prefix }: Omit<Nameable, "shortName">): string {
    if (this.claim(name, id)) return name;
    const stem = name.replace(`${prefix}__`, "");
    for (let count = 1; ; count++) {
      const candidate = prefixedName(prefix, count === 1 ? stem : `${stem}_${count}`);
      if (this.claim(candidate, id)) return candidate;
    }
  }

  /** Gives the name to the tool, unless it is another's. */
  claim(name: string, toolId: string): boolean {
    const meaning = this.meanings.get(name);
    if (meaning !== undefined) return meaning === toolId;
    this.meanings.set(name, toolId);
    this.unsaved.push([name, toolId]);
    return true;
  }

  /** The names given since this was last called. */
  takeUnsaved(): [string, string][] {
    const { unsaved } = this;
    this.unsaved = [];
    return unsaved;
  }
}
