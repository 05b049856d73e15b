import { isDeepStrictEqual } from "node:util";
import { Emitter } from "../domain/emitter.ts";

/** Who holds each name that has no prefix. A claim lasts as long as its server exists, and a stored one always wins. */
export class BareNames {
  /** There are claims that have yet to be stored. */
  readonly claimed = new Emitter();
  private readonly ofHub = new Set<string>();
  private readonly unsaved = new Map<string, string>();

  constructor(private stored: Map<string, string>) {}

  /** Says whether the server has the name now. Null stands for the hub, which wins even over a stored claim. */
  claim(name: string, serverId: string | null): boolean {
    if (serverId === null) this.ofHub.add(name);
    if (serverId === null || this.ofHub.has(name)) return serverId === null;
    const holder = this.stored.get(name) ?? this.unsaved.get(name);
    if (holder !== undefined) return holder === serverId;
    this.unsaved.set(name, serverId);
    this.claimed.emit();
    return true;
  }

  /** Says whether the server held any. */
  release(serverId: string): boolean {
    const before = this.stored.size + this.unsaved.size;
    for (const claims of [this.stored, this.unsaved]) {
      for (const [name, holder] of claims) if (holder === serverId) claims.delete(name);
    }
    return this.stored.size + this.unsaved.size < before;
  }

  /** Takes the claims that the database has now, and says whether any name has changed hands. */
  adopt(stored: Map<string, string>): boolean {
    const before = new Map([...this.unsaved, ...this.stored]);
    this.stored = stored;
    for (const name of stored.keys()) this.unsaved.delete(name);
    return !isDeepStrictEqual(before, new Map([...this.unsaved, ...stored]));
  }

  async save(write: (claims: [string, string][]) => Promise<void>): Promise<void> {
    const claims = [...this.unsaved];
    if (claims.length > 0) await write(claims);
    for (const [name, serverId] of claims) {
      this.unsaved.delete(name);
      this.stored.set(name, serverId);
    }
  }
}
