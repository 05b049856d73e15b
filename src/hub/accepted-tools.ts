import { isDeepStrictEqual } from "node:util";
import { Emitter } from "../domain/emitter.ts";
import type { ServerSettings } from "../domain/server.ts";
import type { Definitions, ToolRows } from "../store/tool-rows.ts";

const NONE: Definitions = new Map();

/** The definitions that a person has accepted, for each server under review. With none stored, every tool is held. */
export class AcceptedTools {
  /** Gives a server's id. */
  readonly changed = new Emitter<string>();
  private byServer = new Map<string, Definitions>();

  constructor(private readonly rows: ToolRows) {}

  async load(): Promise<void> {
    const before = this.byServer;
    this.byServer = await this.rows.accepted();
    for (const serverId of new Set([...before.keys(), ...this.byServer.keys()])) {
      if (!isDeepStrictEqual(before.get(serverId), this.byServer.get(serverId))) this.changed.emit(serverId);
    }
  }

  /** What the server's tools are held to; undefined if it is not under review. */
  of(serverId: string, { toolChanges }: ServerSettings): Definitions | undefined {
    return toolChanges === "review" ? (this.byServer.get(serverId) ?? NONE) : undefined;
  }

  /** Call it inside `writes.run`. */
  async add(serverId: string, definitions: Definitions): Promise<void> {
    const accepted = new Map([...(this.byServer.get(serverId) ?? NONE), ...definitions]);
    await this.rows.saveAccepted(serverId, accepted);
    this.byServer.set(serverId, accepted);
    this.changed.emit(serverId);
  }
}
