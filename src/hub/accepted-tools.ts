import { isDeepStrictEqual } from "node:util";
import { Emitter } from "../domain/emitter.ts";
import type { ServerSettings } from "../domain/server.ts";
import type { Definitions, ToolRows } from "../store/tool-rows.ts";
import type { ServerTable } from "./server-table.ts";
import type { Writes } from "./writes.ts";

const NONE: Definitions = new Map();

/** The definitions that a person has accepted, for each server under review. With none stored, every tool is held. */
export class AcceptedTools {
  /** Gives a server's id. */
  readonly changed = new Emitter<string>();
  private byServer = new Map<string, Definitions>();

  constructor(
    private readonly rows: ToolRows,
    private readonly writes: Writes,
  ) {}

  async load(): Promise<void> {
    const before = this.byServer;
    this.byServer = await this.rows.accepted();
    for (const serverId of new Set([...before.keys(), ...this.byServer.keys()])) {
      if (!isDeepStrictEqual(before.get(serverId), this.byServer.get(serverId))) this.changed.emit(serverId);
    }
  }

  /** What a table that follows `previous` is held to; undefined if the server is not under review. */
  forNextTable(
    serverId: string,
    { toolChanges }: ServerSettings,
    previous: ServerTable | undefined,
  ): Definitions | undefined {
    const before = previous?.settings.toolChanges;
    if (toolChanges === "accept") {
      if (before !== "accept") this.forget(serverId);
      return undefined;
    }
    if (previous && before === "accept") this.beginReview(serverId, previous.definitions);
    return this.byServer.get(serverId) ?? NONE;
  }

  /** Call it inside `writes.run`. */
  async add(serverId: string, definitions: Definitions): Promise<void> {
    const accepted = new Map([...(this.byServer.get(serverId) ?? NONE), ...definitions]);
    await this.rows.saveAccepted(serverId, accepted, "replace");
    this.byServer.set(serverId, accepted);
    this.changed.emit(serverId);
  }

  forget(serverId: string): void {
    if (!this.byServer.delete(serverId)) return;
    this.writes.inBackground(`the end of the review of server ${serverId}`, () => this.rows.deleteAccepted(serverId));
  }

  /** Every replica gets here with the tools that it sees, and those of the first count for all. */
  private beginReview(serverId: string, definitions: Definitions): void {
    this.byServer.set(serverId, definitions);
    this.writes.inBackground(`the accepted tools of server ${serverId}`, async () => {
      await this.rows.saveAccepted(serverId, definitions, "keep");
      await this.load();
    });
  }
}
