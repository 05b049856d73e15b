import type { AvailableTool } from "../domain/binding.ts";
import type { Call, Caller } from "../protocol/call.ts";
import type { Fields } from "../protocol/raw-json.ts";
import type { Supervisor } from "../upstream/supervisor.ts";

/** Where tools come from, and where their calls go. */
export interface Source {
  /** Null for the hub's built-in tools. */
  readonly serverId: string | null;
  readonly kind: AvailableTool["source"];
  readonly isOnline: boolean;
  readonly supervisor?: Supervisor;
  send(call: Call, caller: Caller): Promise<Fields>;
}
