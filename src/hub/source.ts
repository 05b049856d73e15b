import type { AvailableTool } from "../domain/binding.ts";
import type { Call, Caller } from "../protocol/call.ts";
import type { Fields } from "../protocol/raw-json.ts";
import type { Supervisor } from "../upstream/supervisor.ts";

/** A watch that goes on until `end` is called. `agreed` rejects with the server's refusal, if it refuses. */
export interface Following {
  agreed: Promise<void>;
  end(): void;
}

/** Follows one resource for an agent. */
export type Watch = (agentId: string, uri: string, listener: (params: Fields) => void) => Following;

/** Where tools come from, and where their calls go. */
export interface Source {
  /** Null for the hub's built-in tools. */
  readonly serverId: string | null;
  readonly kind: AvailableTool["source"];
  readonly isOnline: boolean;
  readonly supervisor?: Supervisor;
  readonly watch?: Watch;
  send(call: Call, caller: Caller): Promise<Fields>;
}
