import { type AgentRecord, AgentRows } from "../../store/agent-rows.ts";
import type { Database } from "../../store/database.ts";
import { type ProviderRecord, ProviderRows } from "../../store/provider-rows.ts";
import { type ServerRecord, ServerRows } from "../../store/server-rows.ts";

/** All that a hub file describes, as it is stored. */
export interface Inventory {
  servers: ServerRecord[];
  providers: ProviderRecord[];
  agents: AgentRecord[];
}

export async function readInventory(database: Database): Promise<Inventory> {
  return {
    servers: await new ServerRows(database).records(),
    providers: await new ProviderRows(database).all(),
    agents: await new AgentRows(database).all(),
  };
}
